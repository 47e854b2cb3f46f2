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

/**
 * An environment that copies a valid observation of the one under test, but leaves out, misnames or widens one group.
 * Statement 21 uses it to see that each such flaw is refused.
 */
record MismatchedObservation(EnvSpec spec, Observations valid, Group flawedGroup, Flaw flaw) implements Env {
    enum Flaw {
        MISSING,
        UNKNOWN,
        TOO_WIDE
    }

    /** Expects every flaw in every group to be refused by name, and returns how many were tried. */
    static int checkAll(EnvSpec spec, Observations valid) {
        for (Group group : spec.observations().groups()) {
            for (Flaw flaw : Flaw.values()) {
                var flawed = new MismatchedObservation(spec, valid, group, flaw);
                try (VectorEnv env = VectorEnv.of(() -> flawed, new Shard(1, new EnvOptions(0)))) {
                    Expect.refusalOf(
                            "observation " + flawed.nameOf(group), group.name() + " as " + flaw, env::initialize);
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
                case FLOAT32 -> out.put(nameOf(group), Arrays.copyOf(valid.floats(group.name()), width));
                case UINT8 -> out.put(nameOf(group), Arrays.copyOf(valid.bytes(group.name()), width));
                case INT32 -> out.put(nameOf(group), Arrays.copyOf(valid.ints(group.name()), width));
            }
        }
    }

    private String nameOf(Group group) {
        return has(group, Flaw.UNKNOWN) ? group.name() + "?" : group.name();
    }

    private boolean has(Group group, Flaw kind) {
        return group.equals(flawedGroup) && flaw == kind;
    }
}
