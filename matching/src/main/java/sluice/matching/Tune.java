package sluice.matching;

final class Tune {
    static double get(String name, double value) {
        return Double.parseDouble(System.getProperty(name, "" + value));
    }
}
