package dev.canter.env.conformance;

import dev.canter.env.guard.NanDump;
import dev.canter.env.guard.NanGuard;
import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimEnv;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A {@link NanGuard} on the environment. */
final class GuardRules {
    private static final int BUFFER = 4;
    private static final int[] BAD_ROWS = {0, 2};

    static final List<Rule> RULES = List.of(
            new Rule(
                    32,
                    "Quiet guard",
                    "On a healthy run, NanGuard changes no result and writes no file.",
                    "The guard saves the state now and then, so save must change nothing.",
                    trial -> inFolder(folder -> quietGuard(trial, folder))),
            new Rule(
                    33,
                    "Guard's dump",
                    "After NaN in known rows, NanGuard's one dump is there when the failure arrives, with those rows,"
                            + " the step and the last snapshots, oldest first.",
                    "Keep the views QPOS and QVEL live: return the same arrays for the life of the backend, and update"
                            + " them in place.",
                    trial -> inFolder(folder -> dumps(trial, folder))));

    private GuardRules() {}

    private static String quietGuard(CheckContext trial, Path folder) {
        trial.needsTwins();
        Run guarded = trial.open(trial.shortEpisodes());
        NanGuard.attach(guarded.env, NanGuardConfig.writingTo(folder)).warnings(_ -> {});
        List<Reading> trace = new ArrayList<>(guarded.observed());
        while (guarded.tick < trial.steps() / 2) {
            guarded.step();
            if (guarded.rows().anyMatch(guarded::wasDropped)) throw new Skip("the run is not healthy: it drops steps");
            trace.addAll(guarded.read());
        }
        guarded.env.close();
        Expect.same("with a guard", trace, trial.open(trial.shortEpisodes()).finish(guarded.tick));
        Expect.equal("the list of the guard's files", files(folder), List.of());
        return guarded.tick + " steps";
    }

    /** Once before the ring is full, and once after it has come round. */
    private static String dumps(CheckContext trial, Path folder) {
        dump(trial, folder.resolve("early"), 1);
        return dump(trial, folder.resolve("late"), BUFFER + 1)
                ? "2 dumps, with snapshots"
                : "2 dumps; there is no physics to take snapshots of";
    }

    private static boolean dump(CheckContext trial, Path folder, int badStep) {
        Run run = trial.open(trial.strict());
        Optional<BackendFixture> bench =
                run.env instanceof SimEnv ? Optional.of(new BackendFixture(trial, run)) : Optional.empty();
        NanGuard guard = NanGuard.attach(
                        run.env, NanGuardConfig.writingTo(folder).with("buffer_size", BUFFER))
                .warnings(_ -> {});
        List<float[]> states = new ArrayList<>();
        Runnable note = () -> bench.ifPresent(known -> states.add(state(known, BAD_ROWS[1])));
        while (run.tick < badStep) {
            run.spy.onNextUpdate((_, _) -> note.run());
            run.step();
        }
        fail(run, note);
        Path file = guard.dump()
                .filter(Files::isRegularFile)
                .orElseThrow(() -> new Violation("there is no dump when the failure arrives", "one"));
        NanDump dump = NanDump.read(file);
        Expect.equal("the dump's list of bad rows", dump.badRows(), BAD_ROWS);
        Expect.equal("the dump's step", dump.detectionStep(), (long) badStep);
        int first = Math.max(0, states.size() - BUFFER);
        Expect.equal(
                "the dump's list of the steps of its snapshots",
                dump.snapshotSteps(),
                LongStream.range(first, states.size()).toArray());
        for (int step = first; step < states.size(); step++) {
            Expect.equal("the dump's state of step " + step, dump.state(step - first, 1), states.get(step));
        }
        List<Path> written = files(folder);
        run.env.reset();
        fail(run, () -> {});
        Expect.equal("after a second failure, the list of the guard's files", files(folder), written);
        return bench.isPresent();
    }

    private static void fail(Run run, Runnable first) {
        run.spy.onNextUpdate((_, results) -> {
            first.run();
            for (int row : BAD_ROWS) results.apply(row).reward(Double.NaN);
        });
        Expect.refusalOf("reward", "a reward of NaN", run::step);
    }

    private static float[] state(BackendFixture bench, int row) {
        double[] exact = DoubleStream.concat(
                        DoubleStream.of(bench.of(Field.QPOS, row)), DoubleStream.of(bench.of(Field.QVEL, row)))
                .toArray();
        float[] state = new float[exact.length];
        for (int i = 0; i < state.length; i++) state[i] = (float) exact[i];
        return state;
    }

    private static String inFolder(Function<Path, String> check) {
        try {
            Path folder = Files.createTempDirectory("canter-check");
            try {
                return check.apply(folder);
            } finally {
                for (Path file : files(folder).reversed()) Files.delete(file);
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new Skip("not checked: the temporary folder cannot be used (" + e + ")");
        }
    }

    private static List<Path> files(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.skip(1).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
