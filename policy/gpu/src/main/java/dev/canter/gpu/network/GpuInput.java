package dev.canter.gpu.network;

import dev.canter.env.space.ElementType;
import dev.canter.env.space.Group;
import dev.canter.gpu.layer.GpuContext;
import dev.canter.gpu.layer.LayerInput;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import java.util.ArrayList;
import java.util.List;

/** Gathers one input of a batch from its records, as normalised floats. */
public final class GpuInput {
    /** Values that lie together in a record, and where their channels go among those of the input. */
    public record Part(int offset, ElementType type, int channels, int firstChannel) {
        /** The parameters of a kernel, from {@code group_at} to {@code first_channel}. */
        public List<Integer> arguments() {
            return List.of(offset, RecordLayout.code(type), channels, firstChannel);
        }
    }

    // As inputs.cl has them.
    private static final int RAW = 0;
    private static final int CLIPPED = 1;
    private static final int ROBUST = 2;

    private final Records records;
    private final List<Part> parts;
    private final Shape shape;
    private final List<Object> normalizer;
    private final DeviceBuffer values;

    private GpuInput(Records records, List<Part> parts, Shape shape, List<Object> normalizer, GpuContext context) {
        this.records = records;
        this.parts = parts;
        this.shape = shape;
        this.normalizer = normalizer;
        values = context.batchOf(shape);
    }

    static GpuInput of(InputSpec spec, Records records, GpuWeights weights, GpuContext context) {
        int kind = spec.normalizer() == null ? RAW : spec.normalizer().robust() ? ROBUST : CLIPPED;
        List<Part> parts = partsOf(spec, weights.host().spec(), records.layout());
        return new GpuInput(records, parts, spec.shape(), List.of(kind, weights.statisticsOf(spec.name())), context);
    }

    /** The features that acting has cached for an input with frozen layers, from {@code offset} among all of them. */
    static GpuInput ofCache(InputSpec spec, int offset, Records records, GpuWeights weights, GpuContext context) {
        var part = new Part(records.layout().featuresAt() + offset, ElementType.FLOAT32, spec.cachedFeatures(), 0);
        List<Object> raw = List.of(RAW, weights.statisticsOf(spec.name()));
        return new GpuInput(records, List.of(part), spec.afterFrozen(), raw, context);
    }

    /** The observation groups of an input, or the previous action, with which a record starts. */
    public static List<Part> partsOf(InputSpec spec, NetworkSpec network, RecordLayout layout) {
        if (spec.readsPreviousAction()) {
            return List.of(new Part(0, ElementType.FLOAT32, spec.shape().channels(), 0));
        }
        List<Part> parts = new ArrayList<>();
        int firstChannel = 0;
        for (String name : spec.groups()) {
            Group group = network.environment().observations().group(name);
            int channels = group.width() / spec.shape().positions();
            parts.add(new Part(layout.offsetOf(name), group.type(), channels, firstChannel));
            firstChannel += channels;
        }
        return parts;
    }

    LayerInput output() {
        return new LayerInput(values, shape, false);
    }

    void read(Commands commands, int rows) {
        for (Part part : parts) {
            commands.launch(
                    "read_input",
                    Grid.of((long) rows * shape.positions() * part.channels()),
                    List.of(records.arguments(), rows, shape.positions(), part.arguments()),
                    List.of(shape.channels(), normalizer, values));
        }
    }
}
