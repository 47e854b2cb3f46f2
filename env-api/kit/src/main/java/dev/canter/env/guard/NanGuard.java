package dev.canter.env.guard;

import dev.canter.env.EnvException;
import dev.canter.env.EnvState;
import dev.canter.env.StepWatcher;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Explains an environment's first non-finite value or divergence in a {@link NanDump}. It prevents no error and changes
 * no result. It looks for bad rows only once the environment's own checks have found one.
 */
public final class NanGuard {
    private static final int ROWS_NAMED = 5;
    /** A run that drops bad steps may do so for hours. */
    private static final int MAX_WARNINGS = 10;

    private final VectorEnv env;
    private final NanGuardConfig config;
    private final BitSet pending = new BitSet();
    private Consumer<String> warnings = System.err::println;
    private int warningsLeft = MAX_WARNINGS;
    /** Until the first bad step. */
    private @Nullable DumpRecorder recorder;
    /** From then until it is reported. */
    private @Nullable PendingDump evidence;

    private @Nullable Path dump;
    private long step;
    private boolean stepping;

    private NanGuard(VectorEnv env, NanGuardConfig config) {
        this.env = env;
        this.config = config;
    }

    /** Its dumps can be read, but {@code canter replay} does not know what to build for them. */
    public static NanGuard attach(VectorEnv env, NanGuardConfig config) {
        return attach(env, config, Origin.UNKNOWN);
    }

    /** A guard that is not enabled leaves the environment alone. */
    public static NanGuard attach(VectorEnv env, NanGuardConfig config, Origin origin) {
        var guard = new NanGuard(env, config);
        if (!config.enabled()) return guard;
        guard.recorder = new DumpRecorder(env, config, origin);
        env.watch(guard.new Watcher());
        return guard;
    }

    /** By default they go to standard error. */
    public NanGuard warnings(Consumer<String> listener) {
        warnings = listener;
        return this;
    }

    /** The one dump, once it is written. */
    public Optional<Path> dump() {
        return Optional.ofNullable(dump);
    }

    /** Reports the bad rows that have gathered, and returns their global numbers in ascending order. */
    public int[] poll() {
        int[] rows = pending.stream().map(row -> env.shard().firstRow() + row).toArray();
        if (rows.length == 0) return rows;
        pending.clear();
        String written = evidence == null ? "" : write(evidence, rows);
        evidence = null;
        if (warningsLeft == 0) return rows;
        warningsLeft--;
        warnings.accept("NanGuard: by step " + step + ", " + rows.length + " bad environment"
                + (rows.length == 1 ? ": " : "s: ")
                + Arrays.stream(rows)
                        .limit(ROWS_NAMED)
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(", "))
                + (rows.length > ROWS_NAMED ? ", ..." : "") + written
                + (warningsLeft == 0 ? "; this is its last warning" : ""));
        return rows;
    }

    /** A dump that fails must not hide the failure that it is about. */
    private String write(PendingDump found, int[] rows) {
        try {
            dump = DumpFiles.write(config.folder(), found, rows);
            return "; wrote " + dump;
        } catch (IOException e) {
            return "; could not write a dump in " + config.folder() + " (" + e + ")";
        }
    }

    private void take(BadRows bad) {
        pending.or(bad.rows());
        if (recorder == null || bad.rows().isEmpty()) return;
        evidence = recorder.evidence(bad, step);
        recorder = null;
    }

    /** Returns the words for a failure's message. */
    private String report() {
        boolean first = evidence != null;
        poll();
        return first && dump != null ? "; NanGuard wrote " + dump : "";
    }

    private final class Watcher implements StepWatcher {
        @Override
        public void beforeStep(Actions actions) {
            step = env.stepCounter();
            stepping = true;
            if (recorder != null) recorder.journal.begin(actions);
        }

        @Override
        public void afterUpdate(EnvState state) {
            if (recorder != null) recorder.history.offer(step);
        }

        @Override
        public String onFlaw(EnvState state) {
            take(BadRows.inResults(env, state));
            return config.deferValidation() ? "" : report();
        }

        @Override
        public void afterStep() {
            stepping = false;
            if (!pending.isEmpty() && config.checkInterval() > 0 && step % config.checkInterval() == 0) poll();
        }

        @Override
        public String onFailure(EnvException failure, Actions actions, EnvState state) {
            if (stepping) {
                take(BadRows.inResults(env, state));
            } else {
                step = env.stepCounter();
                if (recorder != null) recorder.journal.add(actions);
                take(BadRows.inActions(actions, state));
            }
            onIntervention();
            return report();
        }

        @Override
        public void onIntervention() {
            stepping = false;
            if (recorder != null) recorder.journal.forget();
        }

        @Override
        public void beforeClose() {
            poll();
        }
    }
}
