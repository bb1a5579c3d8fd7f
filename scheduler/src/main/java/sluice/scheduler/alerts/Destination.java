package sluice.scheduler.alerts;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import sluice.metadata.Channel;

/** A channel's target and secret, with its variables read from the environment. */
record Destination(String target, @Nullable String secret) {
    /** The table's constraints say the same, but its owner can drop them, and must not get PGPASSWORD that way. */
    private static final String PREFIX = "SLUICE_ALERT_";

    static Destination of(Channel channel, Map<String, String> environment) throws Undelivered {
        String target = channel.target();
        String secretVariable = channel.secretVariable();
        return new Destination(
                target != null ? target : read(requireNonNull(channel.targetVariable()), environment),
                secretVariable == null ? null : read(secretVariable, environment));
    }

    private static String read(String variable, Map<String, String> environment) throws Undelivered {
        if (!variable.startsWith(PREFIX)) {
            throw new Undelivered("A channel can read only variables that start with " + PREFIX + ".");
        }
        // A secret read from a file often ends in a line feed.
        String value = environment.getOrDefault(variable, "").strip();
        if (value.isEmpty()) {
            throw new Undelivered(variable + " is not set in the environment of sluice serve.");
        }
        return value;
    }

    @Override
    public String toString() {
        return "a destination";
    }
}
