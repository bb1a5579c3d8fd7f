package sluice.scheduler.monitoring;

import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.util.Map;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sluice.scheduler.alerts.AlertSender;
import sluice.sql.Mistake;

/** What serve shows the outside: /health, /ready, /metrics, alerts and the log. */
public final class Monitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);

    private final Javalin server;
    private final AlertSender alerts;

    private Monitor(Javalin server, AlertSender alerts) {
        this.server = server;
        this.alerts = alerts;
    }

    /**
     * @param port 0 for any free one
     * @param ready whether the scheduler is taking jobs
     */
    public static Monitor start(
            DataSource database, String host, int port, Map<String, String> environment, BooleanSupplier ready) {
        JsonLog.switchOn();
        Readiness readiness = new Readiness(database, ready);
        Javalin server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.routes.get("/health", request -> request.result("ok\n"));
            config.routes.get("/ready", request -> answer(request, readiness.isReady()));
            config.routes.get(
                    "/metrics",
                    request -> request.result(Metrics.scrape(database))
                            .contentType("text/plain; version=0.0.4; charset=utf-8"));
            config.routes.exception(Exception.class, (fault, request) -> {
                LOG.atWarn().setCause(fault).addKeyValue("path", request.path()).log("Cannot answer a request");
                answer(request, false);
            });
        });
        try {
            server.start(host, port);
        } catch (JavalinException | IllegalArgumentException e) {
            throw new Mistake("Cannot listen on " + host + ":" + port + " (" + ExceptionUtils.getRootCauseMessage(e)
                    + "). If the port is in use, choose another with --port.");
        }
        return new Monitor(server, AlertSender.start(database, environment));
    }

    public int port() {
        return server.port();
    }

    private static void answer(Context request, boolean ready) {
        request.status(ready ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .result(ready ? "ready\n" : "not ready\n");
    }

    @Override
    public void close() {
        try (alerts) {
            server.stop();
        }
    }
}
