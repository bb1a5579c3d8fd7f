package sluice.engine;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;

/** Runs several jobs: each after those of its ancestors that are among them, and the rest side by side. */
public record Pipeline(Engine engine, int workers, Cancellation cancellation) {

    /** One job's run, which may not have begun. */
    public static final class Step {
        private final String job;
        private final CompletableFuture<RunReport> report;
        private volatile String doing = "waiting";
        private volatile Consumer<String> watcher = ignored -> {};

        private Step(Pipeline pipeline, RunRequest request, CompletableFuture<?> ready, Executor threads) {
            Cancellation own = pipeline.cancellation.branch();
            job = request.job();
            report = ready.thenApplyAsync(ignored -> pipeline.engine.run(request, this::advance, own), threads);
        }

        public String job() {
            return job;
        }

        public RunReport await(Consumer<String> progress) {
            watcher = progress;
            progress.accept(doing);
            return report.join();
        }

        private void advance(String next) {
            doing = next;
            watcher.accept(next);
        }
    }

    /** Returns the steps in the order of the requests, but with parents first. */
    @SuppressWarnings("FutureReturnValueIgnored") // Each step reports its own end.
    public List<Step> start(List<RunRequest> requests) {
        Dependencies graph = requests.size() > 1 ? graph() : new Dependencies(Map.of());
        ExecutorService threads = Executors.newFixedThreadPool(workers);
        Map<String, Step> steps = new LinkedHashMap<>();
        requests.forEach(request -> add(request, requests, graph, steps, threads));
        List<Step> all = List.copyOf(steps.values());
        endOf(all).whenComplete((ignored, thrown) -> threads.shutdown());
        return all;
    }

    private Step add(
            RunRequest request, List<RunRequest> all, Dependencies graph, Map<String, Step> steps, Executor threads) {
        Step step = steps.get(request.job());
        if (step == null) {
            List<String> before = graph.before(request.job());
            List<Step> earlier = all.stream()
                    .filter(other -> before.contains(other.job()))
                    .map(other -> add(other, all, graph, steps, threads))
                    .toList();
            step = new Step(this, request, endOf(earlier), threads);
            steps.put(request.job(), step);
        }
        return step;
    }

    private static CompletableFuture<Void> endOf(List<Step> steps) {
        return CompletableFuture.allOf(steps.stream().map(step -> step.report).toArray(CompletableFuture<?>[]::new));
    }

    private Dependencies graph() {
        try (Session session = Session.begin(engine.database())) {
            Engine.requireInstalled(session);
            return Dependencies.read(session);
        }
    }
}
