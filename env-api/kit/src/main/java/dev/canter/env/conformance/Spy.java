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

/** Notes what the hooks of a shard did in its last step, and spoils their work on request. */
final class Spy implements Tap {
    /** The rows of each call of the reset hook. */
    final List<int[]> resets = new ArrayList<>();

    /** The flags as the task set them, before the time limit is added. */
    final boolean[] terminated;

    final boolean[] truncated;
    int advances;

    private final VectorEnv env;
    private final CheckWatchdog.Pulse pulse;
    private Tap fault = Tap.NONE;

    Spy(VectorEnv env, CheckWatchdog.Pulse pulse) {
        this.env = env;
        this.pulse = pulse;
        terminated = new boolean[env.rows()];
        truncated = new boolean[env.rows()];
    }

    void forget() {
        resets.clear();
        advances = 0;
    }

    /** It stays until it is replaced. */
    void inject(Tap spoiler) {
        fault = spoiler;
    }

    void onNextUpdate(BiConsumer<Observations, IntFunction<Step>> spoiler) {
        inject(new Tap() {
            @Override
            public void updated(Observations out, IntFunction<Step> results) {
                inject(Tap.NONE);
                spoiler.accept(out, results);
            }
        });
    }

    void failAdvances() {
        inject(new Tap() {
            @Override
            public void advanced() {
                throw plantedFailure();
            }
        });
    }

    static RuntimeException plantedFailure() {
        return new IllegalStateException("thrown by the conformance kit");
    }

    boolean taskEnded(int row) {
        return terminated[row] || truncated[row];
    }

    @Override
    public void controlled(double[] controls) {
        fault.controlled(controls);
    }

    @Override
    public void advanced() {
        advances++;
        fault.advanced();
    }

    @Override
    public void updated(Observations out, IntFunction<Step> results) {
        fault.updated(out, results);
        for (int row = 0; row < terminated.length; row++) {
            terminated[row] = env.state().terminated(row);
            truncated[row] = env.state().truncated(row);
        }
    }

    @Override
    public void reset(int[] rows, int count, Observations out) {
        pulse.beat();
        resets.add(Arrays.copyOf(rows, count));
        fault.reset(rows, count, out);
    }

    @Override
    public void probing() {
        fault.probing();
    }
}
