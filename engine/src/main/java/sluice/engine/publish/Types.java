package sluice.engine.publish;

import java.util.List;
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
                || (unlimited && isWider(target.type(), source.baseType()));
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

    private static boolean isWider(String one, String other) {
        return WIDENING.contains(other) && WIDENING.indexOf(one) > WIDENING.indexOf(other);
    }
}
