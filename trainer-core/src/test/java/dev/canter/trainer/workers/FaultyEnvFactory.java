package dev.canter.trainer.workers;

import dev.canter.config.Setting;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** An environment that uses every part of the contract, and misbehaves as its settings say. */
final class FaultyEnvFactory implements EnvFactory<FaultyEnvFactory.Faults> {
    static final EnvSpec SPEC = EnvSpec.of(
                    ObservationSpace.of(Group.floats("place", 2), Group.bytes("picture", 3), Group.ints("count", 1)),
                    ActionSpace.continuous(1, -1, 1).and(ActionSpace.discrete(2)))
            .withTimeLimit(4)
            .withMetrics("distance");

    enum Fault {
        THROW,
        HALT,
        HANG,
        LEAK,
        NAN
    }

    /**
     * What to do, and when.
     *
     * @param faults each is a call, how often a row has made it before, and a fault: {@code step:100:throw}
     * @param once a folder that remembers faults, so that each occurs in one process only
     */
    record Faults(
            @Setting("[]") List<String> faults,
            @Setting("") String once,
            @Setting("[]") List<String> modelFiles,
            @Setting("0") int printBytes,
            @Setting("0") int stateBytes,
            @Setting("0") int sleepMicros) {}

    @Override
    public String name() {
        return FaultyEnvFactory.class.getName();
    }

    @Override
    public Class<Faults> parameterType() {
        return Faults.class;
    }

    @Override
    public List<Path> modelFiles(Faults settings) {
        return settings.modelFiles().stream().map(Path::of).toList();
    }

    @Override
    public VectorEnv create(Faults settings, Shard shard) {
        return VectorEnv.of(() -> new Instance(settings), shard);
    }

    private static final class Instance implements Env, Saveable {
        private final Faults settings;
        private final Map<String, Integer> calls = new HashMap<>();
        private final float[] place = new float[2];
        private final byte[] picture = new byte[3];
        private final int[] count = new int[1];

        Instance(Faults settings) {
            this.settings = settings;
            enter("constructor");
        }

        @Override
        public EnvSpec spec() {
            return SPEC;
        }

        @Override
        public void reset(Episode episode) {
            enter("reset");
            place[0] = episode.random().nextFloat();
            place[1] = 0;
            episode.info("start", place[0]);
            if (settings.printBytes() > 0) {
                System.out.println("x".repeat(settings.printBytes()) + " row " + episode.row());
            }
        }

        @Override
        public void step(Action action, Step step) {
            boolean nan = enter("step");
            if (settings.sleepMicros() > 0) LockSupport.parkNanos(1000L * settings.sleepMicros());
            place[1] += action.continuous() + step.random().nextFloat();
            picture[count[0]++ % 3] += (byte) (7 + action.discrete());
            step.reward(nan ? Double.NaN : place[1]);
            step.duration(1 + action.discrete());
            step.metric("distance", place[1]);
            if (place[1] > 2) step.terminate();
        }

        @Override
        public void observe(Observation out) {
            out.put("place", place);
            out.put("picture", picture);
            out.put("count", count);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            enter("save");
            for (float value : place) out.writeFloat(value);
            out.write(picture);
            out.writeInt(count[0]);
            out.write(new byte[settings.stateBytes()]);
        }

        @Override
        public void load(DataInput in) throws IOException {
            for (int i = 0; i < place.length; i++) place[i] = in.readFloat();
            in.readFully(picture);
            count[0] = in.readInt();
            in.readFully(new byte[settings.stateBytes()]);
        }

        @Override
        public void close() {
            enter("close");
        }

        /** Returns whether the call should give a NaN. */
        private boolean enter(String call) {
            if (settings.faults().isEmpty()) return false;
            String prefix = call + ":" + (calls.merge(call, 1, Integer::sum) - 1) + ":";
            for (String fault : settings.faults()) {
                if (fault.startsWith(prefix) && isFirstTime(fault)) {
                    return trigger(
                            Fault.valueOf(fault.substring(prefix.length()).toUpperCase(Locale.ROOT)));
                }
            }
            return false;
        }

        private boolean isFirstTime(String fault) {
            return settings.once().isEmpty() || new File(settings.once(), fault).mkdir();
        }

        private static boolean trigger(Fault fault) {
            List<long[]> leaked = new ArrayList<>();
            while (fault == Fault.LEAK) leaked.add(new long[1 << 16]);
            while (fault == Fault.HANG) LockSupport.park();
            if (fault == Fault.THROW) {
                throw new IllegalStateException("a string snapped", new IOException("it was worn"));
            }
            if (fault == Fault.HALT) {
                System.err.println("the stage is on fire");
                Runtime.getRuntime().halt(7);
            }
            return fault == Fault.NAN;
        }
    }
}
