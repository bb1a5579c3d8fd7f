package sluice.engine;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import sluice.engine.db.Session;
import sluice.metadata.Job;
import sluice.sql.Mistake;
import sluice.sql.Spelling;

/** The graph that depends_on draws. */
public record Dependencies(Map<String, List<String>> parents) {

    static Dependencies read(Session session) {
        return new Dependencies(session.metadata().jobs().all().stream().collect(toMap(Job::name, Job::dependsOn)));
    }

    /** Why the job's depends_on can never be met, if it cannot. */
    public static Optional<String> problem(Session session, Job job) {
        return job.dependsOn().isEmpty() ? Optional.empty() : read(session).problem(job.name());
    }

    static void requireSound(Session session, Job job) {
        problem(session, job).ifPresent(problem -> {
            throw new Mistake(problem);
        });
    }

    /** The jobs that go before this one. Those on a cycle with it do not, or each would wait for the other. */
    List<String> before(String job) {
        return ancestors(job).stream()
                .filter(ancestor -> !ancestors(ancestor).contains(job))
                .toList();
    }

    private Optional<String> problem(String job) {
        List<String> cycle = ancestors(job).stream()
                .filter(ancestor -> ancestors(ancestor).contains(job))
                .toList();
        if (!cycle.isEmpty()) {
            return Optional.of("depends_on forms a cycle through " + String.join(", ", cycle) + ". Remove one link.");
        }
        return parentsOf(job).stream()
                .filter(parent -> !parents.containsKey(parent))
                .findFirst()
                .map(parent -> "depends_on names " + parent + ", which is not a job."
                        + Spelling.didYouMean(parent, List.copyOf(parents.keySet())));
    }

    private Set<String> ancestors(String job) {
        Set<String> found = new TreeSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(job));
        while (!open.isEmpty()) {
            for (String parent : parentsOf(open.pop())) {
                if (found.add(parent)) {
                    open.add(parent);
                }
            }
        }
        return found;
    }

    private List<String> parentsOf(String job) {
        return parents.getOrDefault(job, List.of());
    }
}
