package dev.canter.policy.onnx;

import dev.canter.policy.layer.Angle;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.Embedding;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.AveragePool;
import dev.canter.policy.vision.Conv;
import dev.canter.policy.vision.Crop;
import dev.canter.policy.vision.Flatten;
import dev.canter.policy.vision.GroupNorm;
import dev.canter.policy.vision.MaxPool;
import dev.canter.policy.vision.Residual;
import dev.canter.policy.vision.Resize;
import dev.canter.policy.vision.SqueezeExcite;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds the nodes of any layer that can be exported: a built-in one, or one that implements {@link Exportable}. */
final class LayerNodes {
    private LayerNodes() {}

    static String add(OnnxGraph graph, LayerSpec layer, String input, Shape shape) {
        return Objects.requireNonNull(exporter(layer)).export(graph, input, shape);
    }

    /** The layers in this one that cannot be exported. */
    static Stream<LayerSpec> unexportable(LayerSpec layer) {
        return switch (layer) {
            case Sequential sequential -> sequential.layers().stream().flatMap(LayerNodes::unexportable);
            case Residual block -> Stream.concat(unexportable(block.branch()), unexportable(block.shortcut()));
            default -> exporter(layer) == null ? Stream.of(layer) : Stream.empty();
        };
    }

    private static @Nullable Exportable exporter(LayerSpec layer) {
        return switch (layer) {
            case Exportable own -> own;
            case Sequential sequential -> (graph, input, shape) -> sequential(graph, sequential, input, shape);
            case Residual block -> (graph, input, shape) -> residual(graph, block, input, shape);
            case Dense dense -> (graph, input, _) -> dense(graph, dense, input);
            case Embedding table -> (graph, input, shape) -> embed(graph, table, input, shape);
            case Angle _ -> LayerNodes::angle;
            case Flatten _ -> (graph, input, _) -> graph.node("Flatten", input);
            case Conv conv -> asImage(conv, (graph, image, _) -> ImageNodes.convolve(graph, conv, image));
            case MaxPool pool -> asImage(pool, (graph, image, _) -> ImageNodes.pool(graph, pool, image));
            case AveragePool pool -> asImage(pool, (graph, image, _) -> ImageNodes.pool(graph, pool, image));
            case GroupNorm norm ->
                asImage(norm, (graph, image, shape) -> ImageNodes.groupNorm(graph, norm, image, shape));
            case Crop crop -> asImage(crop, (graph, image, shape) -> ImageNodes.crop(graph, crop, image, shape));
            case Resize size -> asImage(size, (graph, image, shape) -> ImageNodes.resize(graph, size, image, shape));
            case SqueezeExcite gate -> asImage(gate, (graph, image, shape) -> squeezeExcite(graph, gate, image, shape));
            default -> null;
        };
    }

    /** Between layers, an image of one pixel is a vector. This reshapes it for an image layer, and back afterwards. */
    private static Exportable asImage(LayerSpec layer, Exportable nodes) {
        return (graph, input, shape) -> {
            String image = shape.positions() == 1 ? graph.reshape(input, shape.channels(), 1, 1) : input;
            String output = nodes.export(graph, image, shape);
            return layer.output(shape).positions() == 1 ? graph.node("Flatten", output) : output;
        };
    }

    private static String sequential(OnnxGraph graph, Sequential sequential, String input, Shape shape) {
        List<Shape> shapes = sequential.shapes(shape);
        String value = input;
        for (int i = 0; i < sequential.layers().size(); i++) {
            value = add(graph, sequential.layers().get(i), value, shapes.get(i));
        }
        return value;
    }

    private static String residual(OnnxGraph graph, Residual block, String input, Shape shape) {
        String branch = add(graph, block.branch(), input, shape);
        return graph.node("Relu", graph.node("Add", branch, add(graph, block.shortcut(), input, shape)));
    }

    private static String dense(OnnxGraph graph, Dense dense, String input) {
        return graph.activate(
                dense.activation(), graph.affine(input, dense.name() + ".weight", dense.name() + ".bias"));
    }

    private static String embed(OnnxGraph graph, Embedding table, String input, Shape shape) {
        String rows =
                graph.node("Gather", graph.parameter(table.name() + ".weight"), graph.cast(input, DataType.INT64));
        return graph.reshape(rows, table.output(shape).channels());
    }

    private static String angle(OnnxGraph graph, String input, Shape shape) {
        int last = shape.channels() - 1;
        String angle = graph.columns(input, last, 1);
        String circle = graph.join(List.of(graph.node("Cos", angle), graph.node("Sin", angle)));
        return last == 0 ? circle : graph.join(List.of(graph.columns(input, 0, last), circle));
    }

    private static String squeezeExcite(OnnxGraph graph, SqueezeExcite layer, String image, Shape shape) {
        String means = graph.node("Flatten", graph.node("GlobalAveragePool", image));
        String gates = add(graph, layer.gate(shape), means, Shape.vector(shape.channels()));
        return graph.node("Mul", image, graph.reshape(gates, shape.channels(), 1, 1));
    }
}
