package dev.canter.policy.onnx;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.policy.Actor;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.spec.NetworkSpec;

/**
 * A checkpoint's policy, exported in memory and run by ONNX Runtime on the threads that call its actors. The actors
 * support only {@link Actor#chooseGreedily} and {@link Actor#deliver}; drawing actions, computing values and changing
 * the policy throw {@link UnsupportedOperationException}. The actions that they store in a slot are already rescaled.
 */
public final class OnnxPolicy implements Policy, AutoCloseable {
    private final NetworkSpec spec;
    private final RuntimeSession session;

    private OnnxPolicy(NetworkSpec spec, RuntimeSession session) {
        this.spec = spec;
        this.session = session;
    }

    /**
     * Exports the policy and loads it.
     *
     * @throws BadInputException if it cannot be exported, or a library or the device is missing
     */
    public static OnnxPolicy open(Checkpoint checkpoint, Device device) {
        OptionalLibrary.ONNX_RUNTIME.require("running an exported policy");
        NetworkSpec spec = OnnxExport.networkOf(checkpoint);
        return new OnnxPolicy(spec, new RuntimeSession(OnnxExport.toBytes(spec, checkpoint), device));
    }

    @Override
    public NetworkSpec spec() {
        return spec;
    }

    @Override
    public Actor newActor(int batch) {
        return new OnnxActor(spec, session, Math.max(1, batch));
    }

    @Override
    public void adaptInputs(Samples samples, int[] slots, int count, ParallelFor pool, Collective ranks) {
        throw greedyOnly();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        throw greedyOnly();
    }

    @Override
    public void load(Checkpoint checkpoint) {
        throw greedyOnly();
    }

    /** Frees all native memory once running calls have ended. Later calls throw; closing again does nothing. */
    @Override
    public void close() {
        session.close();
    }

    static UnsupportedOperationException greedyOnly() {
        return new UnsupportedOperationException(
                "an exported policy only chooses greedily; use TrainedPolicy for more");
    }
}
