package sluice.matching;

import java.util.Arrays;

/** Numbers distinct texts from 0, in the order in which they come. */
final class Dictionary {
    private String[] texts = new String[8];
    private int[] slots = new int[16];
    private int size;

    int add(String text) {
        int slot = slot(text);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        texts[size++] = text;
        slots[slot] = size;
        if (size == texts.length) {
            texts = Arrays.copyOf(texts, size * 2);
            slots = new int[size * 4];
            for (int code = 0; code < size; code++) {
                slots[slot(texts[code])] = code + 1;
            }
        }
        return size - 1;
    }

    /** The text's number, or -1. */
    int find(String text) {
        return slots[slot(text)] - 1;
    }

    int size() {
        return size;
    }

    String[] texts() {
        return Arrays.copyOf(texts, size);
    }

    private int slot(String text) {
        int hash = text.hashCode();
        int slot = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
        while (slots[slot] != 0
                && !(texts[slots[slot] - 1].hashCode() == hash && texts[slots[slot] - 1].equals(text))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
