package sluice.scheduler.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Posts JSON. */
final class Poster {
    /** These object to the body. Any other status may be cured by mending the channel or the receiver. */
    private static final Set<Integer> REFUSALS = Set.of(400, 413, 422);

    private final Duration timeout;
    private final HttpClient client;

    Poster(Duration timeout) {
        this.timeout = timeout;
        // A redirect would carry the alert to a place that nobody configured.
        this.client = HttpClient.newBuilder()
                .followRedirects(HttpClient.Redirect.NEVER)
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(timeout)
                .build();
    }

    void post(Destination destination, UUID id, JsonNode body) throws Undelivered {
        // A request's own time-out ends with the headers, and would let a body trickle for ever.
        Future<HttpResponse<Void>> response =
                client.sendAsync(request(destination, id, body), HttpResponse.BodyHandlers.discarding());
        try {
            int status = response.get(timeout.toMillis(), TimeUnit.MILLISECONDS).statusCode();
            if (status / 100 != 2) {
                throw new Undelivered("The receiver answered HTTP " + status + ".", REFUSALS.contains(status));
            }
        } catch (ExecutionException e) {
            throw Undelivered.because("The receiver cannot be reached", Objects.requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException e) {
            throw new Undelivered("The receiver did not answer in " + timeout.toSeconds() + " s.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Undelivered("The sender stopped before the receiver answered.");
        } finally {
            response.cancel(true);
        }
    }

    private static HttpRequest request(Destination destination, UUID id, JsonNode body) throws Undelivered {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(destination.target()))
                    .header("Content-Type", "application/json")
                    .header("User-Agent", "sluice")
                    .header("Idempotency-Key", id.toString())
                    .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
            if (destination.secret() != null) {
                request.header("Authorization", "Bearer " + destination.secret());
            }
            return request.build();
        } catch (IllegalArgumentException e) {
            throw new Undelivered("The target is not an http or https URL, or the token does not fit in a header.");
        }
    }
}
