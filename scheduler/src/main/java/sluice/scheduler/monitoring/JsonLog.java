package sluice.scheduler.monitoring;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.slf4j.LoggerFactory;
import org.slf4j.event.KeyValuePair;
import sluice.engine.Failure;
import sluice.metadata.Json;

/** Writes the log to stderr, one JSON object a line. Logback's own encoder would print exceptions, row values and all. */
public final class JsonLog extends AppenderBase<ILoggingEvent> {
    private static final String NAME = "json";

    private JsonLog() {}

    /** Switches the log on: Sluice's own news, and libraries' warnings. A second call does nothing. */
    public static synchronized void switchOn() {
        LoggerContext loggers = (LoggerContext) LoggerFactory.getILoggerFactory();
        Logger root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
        if (root.getAppender(NAME) == null) {
            JsonLog log = new JsonLog();
            log.setName(NAME);
            log.setContext(loggers);
            log.start();
            root.addAppender(log);
            root.setLevel(Level.WARN);
            loggers.getLogger("sluice").setLevel(Level.INFO);
            // Javalin would log a port in use before Monitor reports it.
            loggers.getLogger("io.javalin").setLevel(Level.OFF);
        }
    }

    @Override
    protected void append(ILoggingEvent event) {
        ObjectNode line = Json.object()
                .put("time", event.getInstant().toString())
                .put("level", event.getLevel().toString().toLowerCase(Locale.ROOT))
                .put("logger", event.getLoggerName())
                .put("message", event.getFormattedMessage());
        for (KeyValuePair pair : Objects.requireNonNullElse(event.getKeyValuePairs(), List.<KeyValuePair>of())) {
            String key = line.has(pair.key) ? pair.key + "_" : pair.key;
            if (pair.value == null || pair.value instanceof Number || pair.value instanceof Boolean) {
                line.putPOJO(key, pair.value);
            } else {
                line.put(key, pair.value.toString());
            }
        }
        if (event.getThrowableProxy() instanceof ThrowableProxy thrown) {
            line.put("error", Failure.of(thrown.getThrowable()).message());
        }
        System.err.writeBytes((line + "\n").getBytes(StandardCharsets.UTF_8));
        System.err.flush();
    }
}
