package dev.canter.env.conformance;

import dev.canter.common.BadInputException;
import dev.canter.env.sim.Capabilities;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.ForwardingBackend;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.Actions;
import dev.canter.env.space.Observations;
import java.util.EnumSet;
import java.util.Set;

/**
 * A task that does nothing. Statement 24 builds it on the backend under test with one essential capability hidden, and
 * expects a refusal before the backend's rows are used.
 */
final class MissingCapabilityEnv extends SimEnv {
    private MissingCapabilityEnv(SimEnv like, SimBackend backend) {
        super(like.spec(), like.shard(), backend, like.substeps());
    }

    static void expectRefused(SimEnv like, Capability lacking) {
        Set<Capability> features = EnumSet.of(Capability.STATE_VIEWS, Capability.STEPPING, Capability.SELECTED_RESET);
        features.remove(lacking);
        var reduced = new Capabilities(features, like.backend().capabilities().fields(), Set.of());
        var backend = new ForwardingBackend(like.backend()) {
            @Override
            public Capabilities capabilities() {
                return reduced;
            }

            @Override
            protected SimBackend target() {
                throw new ViolationException(
                        "the rows of a backend without " + lacking + " are used", "a refusal before that");
            }
        };
        Expect.refusal(
                BadInputException.class,
                "a backend without " + lacking,
                () -> new MissingCapabilityEnv(like, backend).initialize());
    }

    @Override
    protected void control(Actions actions, double[] controls) {}

    @Override
    protected void judge(int row) {}

    @Override
    protected void begin(int row, ResetBatch batch, int entry) {}

    @Override
    protected void observe(int row, boolean first, Observations out) {}
}
