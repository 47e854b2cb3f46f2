package dev.canter.trainer.ver;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Samples;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Shows its row, how many steps it has ever taken, and how many of them belong to this episode. */
class NumberedEnv implements Env, Saveable {
    static final int WIDTH = 3;

    int row;
    int number;
    int age;

    /** Puts what an environment would show into a slot. */
    static void show(Samples samples, int slot, int row, int number, int age) {
        System.arraycopy(
                new float[] {row, number, age}, 0, samples.observations().floats(0), slot * WIDTH, WIDTH);
    }

    /** The row, number and age in a slot. */
    static List<Integer> shown(Samples samples, int slot) {
        float[] floats = samples.observations().floats(0);
        return IntStream.range(slot * WIDTH, (slot + 1) * WIDTH)
                .mapToObj(i -> (int) floats[i])
                .toList();
    }

    @Override
    public EnvSpec spec() {
        return EnvSpec.of(ObservationSpace.vector(WIDTH), ActionSpace.continuous(1, -1, 1))
                .withTimeLimit(5)
                .withMetrics("age");
    }

    @Override
    public void reset(Episode episode) {
        row = episode.row();
        age = 0;
    }

    @Override
    public void step(Action action, Step step) {
        number++;
        age++;
        step.reward(action.continuous());
        step.metric("age", age);
    }

    @Override
    public void observe(Observation out) {
        out.put(row, number, age);
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeInt(number);
        out.writeInt(age);
    }

    @Override
    public void load(DataInput in) throws IOException {
        number = in.readInt();
        age = in.readInt();
    }
}
