package sluice.engine.publish;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sluice.sql.Column;

/** Which column types can take which values without changing them. */
final class Types {
    private static final List<String> WIDENING = List.of("smallint", "integer", "bigint", "numeric");

    private Types() {}

    static boolean holds(Column target, Column source) {
        boolean unlimited = target.type().equals(target.baseType());
        return target.type().equals(source.type())
                || (unlimited
                        && List.of("text", "character varying", source.baseType())
                                .contains(target.type()))
                || (unlimited && isWider(target.type(), source.baseType()))
                || (maxLength(source) > 0 && maxLength(target) >= maxLength(source));
    }

    /** No length, domain or enum, so that history is not tied to limits that may change. */
    static String lasting(Column source) {
        return source.family() == Column.Family.ENUM ? "text" : source.baseType();
    }

    /** A type that holds both what the target has and what the source brings. */
    static String common(Column target, Column source) {
        if (target.baseType().equals(source.baseType()) || isWider(target.baseType(), source.baseType())) {
            return lasting(target);
        }
        return isWider(source.baseType(), target.baseType()) ? source.baseType() : "text";
    }

    /** Zero for anything but a varchar with a limit. */
    private static int maxLength(Column column) {
        Matcher varchar = Pattern.compile("character varying\\((\\d+)\\)").matcher(column.type());
        return varchar.matches() ? Integer.parseInt(varchar.group(1)) : 0;
    }

    private static boolean isWider(String one, String other) {
        return WIDENING.contains(other) && WIDENING.indexOf(one) > WIDENING.indexOf(other);
    }
}
