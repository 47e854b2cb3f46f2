package dev.canter.policy.onnx;

import dev.canter.env.space.Actions;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.spec.NetworkSpec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The actor of an {@link OnnxPolicy}. It copies slots to direct buffers for ONNX Runtime, and the results back. */
final class OnnxActor implements Actor {
    private record GroupBuffer(int group, ElementType type, ByteBuffer buffer) {}

    private final RuntimeSession session;
    private final int batch;
    private final Map<TensorPort, ByteBuffer> inputs = new LinkedHashMap<>();
    private final Map<TensorPort, ByteBuffer> outputs = new LinkedHashMap<>();
    private final List<GroupBuffer> groups = new ArrayList<>();
    private final ByteBuffer discrete;
    private final ByteBuffer continuous;
    private final ByteBuffer stateIn;
    private final ByteBuffer stateOut;
    private final int stateWidth;

    OnnxActor(NetworkSpec network, RuntimeSession session, int batch) {
        this.session = session;
        this.batch = batch;
        ModelSignature signature = ModelSignature.of(network);
        ObservationSpace space = network.environment().observations();
        signature.observations().forEach((group, port) -> addGroup(space, group, port));
        if (signature.mask() != null) addGroup(space, ObservationSpace.ACTION_MASK, signature.mask());
        discrete = allocate(signature.discrete(), outputs);
        continuous = allocate(signature.continuous(), outputs);
        stateIn = allocate(signature.stateIn(), inputs);
        stateOut = allocate(signature.stateOut(), outputs);
        stateWidth = network.state().actingSize();
    }

    private void addGroup(ObservationSpace space, String group, TensorPort port) {
        groups.add(new GroupBuffer(space.indexOf(group), space.group(group).type(), allocate(port, inputs)));
    }

    private ByteBuffer allocate(@Nullable TensorPort port, Map<TensorPort, ByteBuffer> side) {
        if (port == null) return ByteBuffer.allocate(0);
        ByteBuffer buffer = ByteBuffer.allocateDirect(Math.toIntExact((long) batch * port.width() * port.type().bytes))
                .order(ByteOrder.nativeOrder());
        side.put(port, buffer);
        return buffer;
    }

    @Override
    public void chooseGreedily(Samples samples, int[] slots, int count) {
        for (int from = 0; from < count; from += batch) {
            int rows = Math.min(batch, count - from);
            inputs.values().forEach(ByteBuffer::clear);
            outputs.values().forEach(ByteBuffer::clear);
            for (int row = 0; row < rows; row++) writeInputs(samples, slots[from + row]);
            session.run(rows, inputs, outputs);
            for (int row = 0; row < rows; row++) readOutputs(samples, slots[from + row]);
        }
    }

    private void writeInputs(Samples samples, int slot) {
        putFloats(samples.states(), slot * samples.stateSize(), stateWidth, stateIn);
        Observations observations = samples.observations();
        for (GroupBuffer input : groups) {
            int width = observations.width(input.group);
            int first = slot * width;
            switch (input.type) {
                case FLOAT32 -> putFloats(observations.floats(input.group), first, width, input.buffer);
                case UINT8 -> input.buffer.put(observations.bytes(input.group), first, width);
                case INT32 -> {
                    int[] values = observations.ints(input.group);
                    for (int i = 0; i < width; i++) input.buffer.putFloat((float) values[first + i]);
                }
            }
        }
    }

    private static void putFloats(float[] values, int first, int count, ByteBuffer buffer) {
        for (int i = 0; i < count; i++) buffer.putFloat(values[first + i]);
    }

    private void readOutputs(Samples samples, int slot) {
        Actions actions = samples.actions();
        int decisions = actions.space().discreteWidth();
        for (int i = 0; i < decisions; i++) actions.discrete()[slot * decisions + i] = (int) discrete.getLong();
        int width = actions.space().continuousWidth();
        for (int i = 0; i < width; i++) actions.continuous()[slot * width + i] = continuous.getFloat();
        if (stateWidth == 0) return;
        int next = samples.successor(slot) * samples.stateSize();
        for (int i = 0; i < stateWidth; i++) samples.states()[next + i] = stateOut.getFloat();
    }

    @Override
    public void deliver(Samples samples, int slot, Actions actions, int row) {
        Actions chosen = samples.actions();
        int decisions = chosen.space().discreteWidth();
        int width = chosen.space().continuousWidth();
        System.arraycopy(chosen.discrete(), slot * decisions, actions.discrete(), row * decisions, decisions);
        System.arraycopy(chosen.continuous(), slot * width, actions.continuous(), row * width, width);
    }

    @Override
    public void sample(Samples samples, int[] slots, int count, RandomGenerator[] random) {
        throw OnnxPolicy.greedyOnly();
    }

    @Override
    public void sampleAndValue(Samples samples, int[] slots, int count, RandomGenerator[] random) {
        throw OnnxPolicy.greedyOnly();
    }

    @Override
    public void value(Samples samples, int[] slots, int count) {
        throw OnnxPolicy.greedyOnly();
    }
}
