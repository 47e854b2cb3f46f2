package dev.canter.env.guard;

import dev.canter.common.internal.Counts;
import dev.canter.env.EnvException;
import dev.canter.env.EnvState;
import dev.canter.env.StepWatcher;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Watches an environment, and writes a {@link NanDump} that explains its first non-finite value or divergence. The
 * guard prevents no error and changes no result. It looks for bad rows only after the environment's own checks have
 * found one.
 */
public final class NanGuard {
    private static final int ROWS_NAMED = 5;
    /** A run that drops bad steps can continue for hours, and would otherwise fill its log. */
    private static final int MAX_WARNINGS = 10;

    private final VectorEnv env;
    private final NanGuardConfig config;
    private final BitSet unreportedRows = new BitSet();
    private Consumer<String> warnings = System.err::println;
    private int warningsLeft = MAX_WARNINGS;
    /** Null after the first bad step, as a guard writes only one dump. */
    private @Nullable DumpRecorder recorder;
    /** Set from the first bad step until it is reported. */
    private @Nullable PendingDump pendingDump;

    private @Nullable Path dump;
    private long step;
    private boolean stepping;

    private NanGuard(VectorEnv env, NanGuardConfig config) {
        this.env = env;
        this.config = config;
    }

    /** Attaches a guard without an {@link Origin}. Its dumps can be read, but {@code canter replay} cannot use them. */
    public static NanGuard attach(VectorEnv env, NanGuardConfig config) {
        return attach(env, config, Origin.UNKNOWN);
    }

    /** Attaches a guard to {@code env}, unless {@code config} is not enabled: the guard then does nothing. */
    public static NanGuard attach(VectorEnv env, NanGuardConfig config, Origin origin) {
        var guard = new NanGuard(env, config);
        if (!config.enabled()) return guard;
        guard.recorder = new DumpRecorder(env, config, origin);
        env.watch(guard.new Watcher());
        return guard;
    }

    /** Sets where warnings go, which is standard error by default. */
    public NanGuard warnings(Consumer<String> listener) {
        warnings = listener;
        return this;
    }

    /** The file of the guard's only dump, once it is written. */
    public Optional<Path> dump() {
        return Optional.ofNullable(dump);
    }

    /**
     * Writes any pending dump, warns of the bad rows found since the last report, and returns their global numbers in
     * ascending order.
     */
    public int[] poll() {
        int[] rows =
                unreportedRows.stream().map(row -> env.shard().firstRow() + row).toArray();
        if (rows.length == 0) return rows;
        unreportedRows.clear();
        String written = pendingDump == null ? "" : write(pendingDump, rows);
        pendingDump = null;
        if (warningsLeft == 0) return rows;
        warningsLeft--;
        String named =
                IntStream.of(rows).limit(ROWS_NAMED).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        warnings.accept("NanGuard: by step " + step + ", " + Counts.of(rows.length, "bad environment") + ": " + named
                + (rows.length > ROWS_NAMED ? ", ..." : "") + written
                + (warningsLeft == 0 ? "; this is its last warning" : ""));
        return rows;
    }

    /** Returns text for the warning. It does not throw, as that would hide the failure that the dump is about. */
    private String write(PendingDump pending, int[] rows) {
        try {
            dump = pending.write(config.folder(), rows);
            return "; wrote " + dump;
        } catch (IOException e) {
            return "; could not write a dump in " + config.folder() + " (" + e + ")";
        }
    }

    private void record(BadRows bad, EnvState state) {
        unreportedRows.or(bad.rows());
        if (recorder == null || bad.rows().isEmpty()) return;
        pendingDump = recorder.createDump(bad, state, step);
        recorder = null;
    }

    /** Reports now, and returns text to append to the failure's message. */
    private String report() {
        boolean first = pendingDump != null;
        poll();
        return first && dump != null ? "; NanGuard wrote " + dump : "";
    }

    private final class Watcher implements StepWatcher {
        @Override
        public void beforeStep(Actions actions) {
            step = env.stepCounter();
            stepping = true;
            if (recorder != null) recorder.journal.beforeStep(actions);
        }

        @Override
        public void afterUpdate(EnvState state) {
            if (recorder != null) recorder.snapshots.afterStep(step);
        }

        @Override
        public String onFlaw(EnvState state) {
            record(BadRows.inResults(env, state), state);
            return config.deferValidation() ? "" : report();
        }

        @Override
        public void afterStep() {
            stepping = false;
            if (!unreportedRows.isEmpty() && config.checkInterval() > 0 && step % config.checkInterval() == 0) poll();
        }

        @Override
        public String onFailure(EnvException failure, Actions actions, EnvState state) {
            if (stepping) {
                record(BadRows.inResults(env, state), state);
            } else {
                // The actions were refused before the step began.
                step = env.stepCounter();
                if (recorder != null) recorder.journal.add(actions);
                record(BadRows.inActions(actions), state);
            }
            onIntervention();
            return report();
        }

        @Override
        public void onIntervention() {
            stepping = false;
            if (recorder != null) recorder.journal.clear();
        }

        @Override
        public void beforeClose() {
            poll();
        }
    }
}
