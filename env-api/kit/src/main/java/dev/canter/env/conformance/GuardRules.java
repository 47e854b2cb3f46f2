package dev.canter.env.conformance;

import dev.canter.env.guard.NanDump;
import dev.canter.env.guard.NanGuard;
import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.sim.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Checks that a {@link NanGuard} works on the environment. */
final class GuardRules {
    private static final int BUFFER_SIZE = 4;
    private static final int[] BAD_ROWS = {0, 2};

    private GuardRules() {}

    /** Statement 32: on a healthy run, the guard changes no result and writes no file. */
    static String quietGuard(CheckContext context) {
        context.assumeRepeatable();
        return inTemporaryFolder(folder -> {
            ShardRun run = context.open(context.shortEpisodes());
            NanGuard.attach(run.env, NanGuardConfig.writingTo(folder)).warnings(warning -> {});
            List<RowReading> trace = run.play(context.runLength() / 2, () -> assumeNoDroppedStep(run));
            assumeNoDroppedStep(run);
            run.env.close();
            Expect.same(
                    "with a guard", trace, context.open(context.shortEpisodes()).playAndClose(run.stepsTaken));
            Expect.equal("the list of the guard's files", files(folder), List.of());
            return run.stepsTaken + " steps";
        });
    }

    private static void assumeNoDroppedStep(ShardRun run) {
        if (run.rows().anyMatch(run::wasDropped)) throw new SkipException("the run is not healthy: it drops steps");
    }

    /** Statement 33: after NaN in known rows, the guard's dump holds those rows, the step and the last snapshots. */
    static String dumps(CheckContext context) {
        return inTemporaryFolder(folder -> {
            // Once before the guard's ring of snapshots is full, and once after it has wrapped around.
            expectDump(context, folder.resolve("early"), 1);
            boolean snapshots = expectDump(context, folder.resolve("late"), BUFFER_SIZE + 1);
            return snapshots ? "2 dumps, with snapshots" : "2 dumps; there is no physics to take snapshots of";
        });
    }

    /** Returns whether the environment has a backend to take snapshots of. */
    private static boolean expectDump(CheckContext context, Path folder, int badStep) {
        ShardRun run = context.open(context.stopOnError());
        Optional<BackendFixture> fixture = BackendFixture.of(run);
        NanGuardConfig config = NanGuardConfig.writingTo(folder).with("buffer_size", BUFFER_SIZE);
        NanGuard guard = NanGuard.attach(run.env, config).warnings(warning -> {});
        List<float[]> states = new ArrayList<>();
        Runnable recordState = () -> fixture.ifPresent(known -> states.add(state(known, BAD_ROWS[1])));
        while (run.stepsTaken < badStep) {
            run.spy.onNextUpdate((out, results) -> recordState.run());
            run.step();
        }
        stepWithNan(run, recordState);
        Path file = guard.dump()
                .filter(Files::isRegularFile)
                .orElseThrow(() -> new ViolationException("there is no dump when the failure arrives", "one"));
        NanDump dump = NanDump.read(file);
        Expect.equal("the dump's list of bad rows", dump.badRows(), BAD_ROWS);
        Expect.equal("the dump's step", dump.detectionStep(), (long) badStep);
        int first = Math.max(0, states.size() - BUFFER_SIZE);
        long[] steps = LongStream.range(first, states.size()).toArray();
        Expect.equal("the dump's list of the steps of its snapshots", dump.snapshotSteps(), steps);
        for (int step = first; step < states.size(); step++) {
            Expect.equal("the dump's state of step " + step, dump.state(step - first, 1), states.get(step));
        }
        List<Path> written = files(folder);
        run.env.reset();
        stepWithNan(run, () -> {});
        Expect.equal("after a second failure, the list of the guard's files", files(folder), written);
        return fixture.isPresent();
    }

    private static void stepWithNan(ShardRun run, Runnable first) {
        run.spy.onNextUpdate((out, results) -> {
            first.run();
            for (int row : BAD_ROWS) results.apply(row).reward(Double.NaN);
        });
        Expect.refusalOf("reward", "a reward of NaN", run::step);
    }

    /** A row's positions and then its velocities, as a dump holds them. */
    private static float[] state(BackendFixture fixture, int row) {
        var state = FloatBuffer.allocate(fixture.model.nq() + fixture.model.nv());
        for (double value : fixture.copyRows(Field.QPOS, row)) state.put((float) value);
        for (double value : fixture.copyRows(Field.QVEL, row)) state.put((float) value);
        return Arrays.copyOf(state.array(), state.position());
    }

    private static String inTemporaryFolder(Function<Path, String> check) {
        try {
            Path folder = Files.createTempDirectory("canter-check");
            try {
                return check.apply(folder);
            } finally {
                for (Path file : files(folder)) Files.delete(file);
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new SkipException("not checked: the temporary folder cannot be used (" + e + ")");
        }
    }

    /** Everything under a folder, with each subfolder after its content. */
    private static List<Path> files(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.skip(1).sorted(Comparator.reverseOrder()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
