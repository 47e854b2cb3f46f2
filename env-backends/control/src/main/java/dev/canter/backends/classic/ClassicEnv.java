package dev.canter.backends.classic;

import dev.canter.backends.BuiltInFactory;
import dev.canter.env.Env;
import dev.canter.env.NoParameters;
import dev.canter.env.Saveable;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Drawable;
import dev.canter.env.space.EnvSpec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.Supplier;

/** A classic control task, whose whole state is the few numbers that Gymnasium keeps in {@code self.state}. */
abstract class ClassicEnv implements Env, Saveable, Drawable {
    /** The factory of a task that has no settings of its own. */
    abstract static class PlainFactory extends BuiltInFactory<NoParameters> {
        private final Supplier<Env> constructor;

        PlainFactory(String name, String description, Supplier<Env> constructor) {
            super(name, description, NoParameters.class);
            this.constructor = constructor;
        }

        @Override
        public VectorEnv create(NoParameters parameters, Shard shard) {
            return VectorEnv.of(constructor, shard);
        }
    }

    final double[] state;
    private final EnvSpec spec;
    private final double stepSeconds;

    ClassicEnv(EnvSpec spec, int stateSize, double stepSeconds) {
        this.spec = spec;
        this.stepSeconds = stepSeconds;
        state = new double[stateSize];
    }

    @Override
    public final EnvSpec spec() {
        return spec;
    }

    @Override
    public final double stepSeconds() {
        return stepSeconds;
    }

    @Override
    public final void save(DataOutput out) throws IOException {
        for (double value : state) out.writeDouble(value);
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (int i = 0; i < state.length; i++) state[i] = in.readDouble();
    }
}
