package dev.canter.env.conformance;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.EnvOptions;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.Observations;
import java.util.Arrays;

/** Shows a real observation of the environment under test with one group out of keeping with its spec. */
record MismatchedObservation(EnvSpec spec, Observations shown, Group victim, Flaw flaw) implements Env {
    enum Flaw {
        MISSING,
        UNKNOWN,
        TOO_WIDE
    }

    /** Expects each to be refused by name, and returns how many there were. */
    static int checkAll(EnvSpec spec, Observations shown) {
        for (Group group : spec.observations().groups()) {
            for (Flaw flaw : Flaw.values()) {
                var misfit = new MismatchedObservation(spec, shown, group, flaw);
                try (VectorEnv env = VectorEnv.of(() -> misfit, new Shard(1, new EnvOptions(0)))) {
                    Expect.refusalOf(
                            "observation " + misfit.nameOf(group), group.name() + " as " + flaw, env::initialize);
                }
            }
        }
        return spec.observations().groups().size() * Flaw.values().length;
    }

    @Override
    public void reset(Episode episode) {}

    @Override
    public void step(Action action, Step step) {}

    @Override
    public void observe(Observation out) {
        for (Group group : spec.observations().groups()) {
            if (has(group, Flaw.MISSING)) continue;
            int width = group.width() + (has(group, Flaw.TOO_WIDE) ? 1 : 0);
            switch (group.type()) {
                case FLOAT32 -> out.put(nameOf(group), Arrays.copyOf(shown.floats(group.name()), width));
                case UINT8 -> out.put(nameOf(group), Arrays.copyOf(shown.bytes(group.name()), width));
                case INT32 -> out.put(nameOf(group), Arrays.copyOf(shown.ints(group.name()), width));
            }
        }
    }

    private String nameOf(Group group) {
        return has(group, Flaw.UNKNOWN) ? group.name() + "?" : group.name();
    }

    private boolean has(Group group, Flaw kind) {
        return group.equals(victim) && flaw == kind;
    }
}
