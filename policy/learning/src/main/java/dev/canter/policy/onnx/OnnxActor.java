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

/** Copies slots into buffers that ONNX Runtime reads in place, and its results back. For one thread. */
final class OnnxActor implements Actor {
    private record Feed(int group, ElementType type, ByteBuffer buffer) {}

    private final RuntimeSession session;
    private final int batch;
    private final Map<Port, ByteBuffer> inputs = new LinkedHashMap<>();
    private final Map<Port, ByteBuffer> outputs = new LinkedHashMap<>();
    private final List<Feed> feeds = new ArrayList<>();
    private final ByteBuffer discrete;
    private final ByteBuffer continuous;
    private final ByteBuffer stateIn;
    private final ByteBuffer stateOut;
    private final int stateWidth;

    OnnxActor(NetworkSpec network, RuntimeSession session, int batch) {
        this.session = session;
        this.batch = batch;
        Signature signature = Signature.of(network);
        ObservationSpace space = network.environment().observations();
        signature.observations().forEach((group, port) -> feed(space, group, port));
        if (signature.mask() != null) feed(space, ObservationSpace.ACTION_MASK, signature.mask());
        discrete = allocate(signature.discrete(), outputs);
        continuous = allocate(signature.continuous(), outputs);
        stateIn = allocate(signature.stateIn(), inputs);
        stateOut = allocate(signature.stateOut(), outputs);
        stateWidth = network.state().actingSize();
    }

    private void feed(ObservationSpace space, String group, Port port) {
        feeds.add(new Feed(space.indexOf(group), space.group(group).type(), allocate(port, inputs)));
    }

    private ByteBuffer allocate(@Nullable Port port, Map<Port, ByteBuffer> side) {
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
            for (int row = 0; row < rows; row++) put(samples, slots[from + row]);
            session.run(rows, inputs, outputs);
            for (int row = 0; row < rows; row++) take(samples, slots[from + row]);
        }
    }

    private void put(Samples samples, int slot) {
        put(samples.states(), slot * samples.stateSize(), stateWidth, stateIn);
        Observations observations = samples.observations();
        for (Feed feed : feeds) {
            int width = observations.width(feed.group);
            int first = slot * width;
            switch (feed.type) {
                case FLOAT32 -> put(observations.floats(feed.group), first, width, feed.buffer);
                case UINT8 -> feed.buffer.put(observations.bytes(feed.group), first, width);
                case INT32 -> {
                    int[] values = observations.ints(feed.group);
                    for (int i = 0; i < width; i++) feed.buffer.putFloat((float) values[first + i]);
                }
            }
        }
    }

    private static void put(float[] values, int first, int count, ByteBuffer buffer) {
        for (int i = 0; i < count; i++) buffer.putFloat(values[first + i]);
    }

    private void take(Samples samples, int slot) {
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
