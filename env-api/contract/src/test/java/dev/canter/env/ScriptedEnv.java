package dev.canter.env;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.util.function.Consumer;

/** Counts the steps of its episode and shows the count, unless a test gives it something else to do. */
class ScriptedEnv implements Env {
    static final EnvSpec SPEC = EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2));

    EnvSpec spec = SPEC;
    Consumer<Episode> onReset = unused -> {};
    Consumer<Step> onStep = unused -> {};
    Consumer<Observation> onObserve = out -> out.put(this.count);
    int row;
    int count;
    int resets;
    int closes;

    static VectorEnv vector(int rows, Consumer<ScriptedEnv> script) {
        return vector(new Shard(rows, new EnvOptions(1)), script);
    }

    static VectorEnv vector(Shard shard, Consumer<ScriptedEnv> script) {
        return VectorEnv.of(
                () -> {
                    ScriptedEnv env = new ScriptedEnv();
                    script.accept(env);
                    return env;
                },
                shard);
    }

    /** Does this on the given step of each episode, counted from 1. */
    void at(int step, Consumer<Step> report) {
        onStep = onStep.andThen(out -> {
            if (count == step) report.accept(out);
        });
    }

    @Override
    public EnvSpec spec() {
        return spec;
    }

    @Override
    public void reset(Episode episode) {
        row = episode.row();
        count = 0;
        resets++;
        onReset.accept(episode);
    }

    @Override
    public void step(Action action, Step step) {
        count++;
        step.reward(count);
        onStep.accept(step);
    }

    @Override
    public void observe(Observation out) {
        onObserve.accept(out);
    }

    @Override
    public void close() {
        closes++;
    }
}
