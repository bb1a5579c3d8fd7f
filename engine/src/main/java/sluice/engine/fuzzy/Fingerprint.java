package sluice.engine.fuzzy;

import org.jspecify.annotations.Nullable;

/** A 64-bit FNV-1a hash of a row's values. Stewards' decisions are stored under it, so it must never change. */
final class Fingerprint {
    private static final long PRIME = 0x100000001b3L;

    private Fingerprint() {}

    static long of(@Nullable String... values) {
        long hash = 0xcbf29ce484222325L;
        for (String value : values) {
            for (int i = 0; value != null && i < value.length(); i++) {
                hash = (hash ^ value.charAt(i)) * PRIME;
            }
            hash *= PRIME;
        }
        return hash;
    }
}
