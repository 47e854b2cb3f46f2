package dev.canter.env.conformance;

import dev.canter.env.Step;
import dev.canter.env.Tap;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Observations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/** Records which hooks of a shard ran in its last step, and lets a check inject faults into their results. */
final class HookSpy implements Tap {
    /** The rows of each call of the reset hook. */
    final List<int[]> resets = new ArrayList<>();

    /** This and {@link #truncated} are the flags as the task set them, before the time limit is applied. */
    final boolean[] terminated;

    final boolean[] truncated;
    int advances;

    private final VectorEnv env;
    private final CheckWatchdog.Heartbeat heartbeat;
    private Tap injected = Tap.NONE;

    HookSpy(VectorEnv env, CheckWatchdog.Heartbeat heartbeat) {
        this.env = env;
        this.heartbeat = heartbeat;
        terminated = new boolean[env.rows()];
        truncated = new boolean[env.rows()];
    }

    void clearCounts() {
        resets.clear();
        advances = 0;
    }

    /** Passes all later calls on to {@code fault}, until another is injected. */
    void inject(Tap fault) {
        injected = fault;
    }

    void onNextUpdate(BiConsumer<Observations, IntFunction<Step>> fault) {
        inject(new Tap() {
            @Override
            public void updated(Observations out, IntFunction<Step> results) {
                inject(Tap.NONE);
                fault.accept(out, results);
            }
        });
    }

    void failAdvances() {
        inject(new Tap() {
            @Override
            public void advanced() {
                throw injectedFailure();
            }
        });
    }

    static RuntimeException injectedFailure() {
        return new IllegalStateException("thrown by the conformance kit");
    }

    boolean taskEnded(int row) {
        return terminated[row] || truncated[row];
    }

    @Override
    public void controlled(double[] controls) {
        injected.controlled(controls);
    }

    @Override
    public void advanced() {
        advances++;
        injected.advanced();
    }

    @Override
    public void updated(Observations out, IntFunction<Step> results) {
        injected.updated(out, results);
        for (int row = 0; row < terminated.length; row++) {
            terminated[row] = env.state().terminated(row);
            truncated[row] = env.state().truncated(row);
        }
    }

    @Override
    public void reset(int[] rows, int count, Observations out) {
        heartbeat.beatOrAbort();
        resets.add(Arrays.copyOf(rows, count));
        injected.reset(rows, count, out);
    }

    @Override
    public void probing() {
        injected.probing();
    }
}
