package dev.canter.policy.onnx;

import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.AveragePool;
import dev.canter.policy.vision.Conv;
import dev.canter.policy.vision.Crop;
import dev.canter.policy.vision.GroupNorm;
import dev.canter.policy.vision.MaxPool;
import dev.canter.policy.vision.Resize;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds the nodes of image layers. Their values are {@code [batch, channels, height, width]}, even for one pixel. */
final class ImageNodes {
    private ImageNodes() {}

    static String convolve(OnnxGraph graph, Conv conv, String image) {
        Map<String, Object> attributes = window(conv.kernel(), conv.stride(), conv.padding());
        attributes.put("group", conv.groups());
        String weight = graph.parameter(conv.name() + ".weight");
        String sums = conv.bias()
                ? graph.node("Conv", attributes, image, weight, graph.parameter(conv.name() + ".bias"))
                : graph.node("Conv", attributes, image, weight);
        return graph.activate(conv.activation(), sums);
    }

    static String pool(OnnxGraph graph, MaxPool pool, String image) {
        return graph.node("MaxPool", window(pool.kernel(), pool.stride(), pool.padding()), image);
    }

    static String pool(OnnxGraph graph, AveragePool pool, String image) {
        return graph.node("AveragePool", window(pool.kernel(), pool.stride(), 0), image);
    }

    /**
     * Operator set 9 has no group normalisation, so each group is reshaped to one channel and normalised as an
     * instance.
     */
    static String groupNorm(OnnxGraph graph, GroupNorm norm, String image, Shape shape) {
        float[] ones = new float[norm.groups()];
        Arrays.fill(ones, 1);
        String standard = graph.node(
                "InstanceNormalization",
                Map.of("epsilon", GroupNorm.EPSILON),
                graph.reshape(image, norm.groups(), shape.channels() / norm.groups(), shape.positions()),
                graph.vector(ones),
                graph.vector(new float[norm.groups()]));
        String scaled = graph.node(
                "Mul",
                graph.reshape(standard, shape.channels(), shape.height(), shape.width()),
                perChannel(graph, norm.name() + ".weight"));
        return graph.activate(norm.activation(), graph.node("Add", scaled, perChannel(graph, norm.name() + ".bias")));
    }

    static String crop(OnnxGraph graph, Crop crop, String image, Shape shape) {
        int top = shape.height() / 2 - crop.height() / 2;
        int left = shape.width() / 2 - crop.width() / 2;
        List<Integer> ends = List.of(top + crop.height(), left + crop.width());
        return graph.node("Slice", Map.of("axes", List.of(2, 3), "starts", List.of(top, left), "ends", ends), image);
    }

    /** No operator averages over areas of unequal size, so each side is resized by a product with a constant matrix. */
    static String resize(OnnxGraph graph, Resize resize, String image, Shape shape) {
        String shorter = graph.node("MatMul", averages(graph, resize.height(), shape.height()), image);
        return graph.node("MatMul", shorter, graph.node("Transpose", averages(graph, resize.width(), shape.width())));
    }

    /** A matrix with a row for each new pixel, which gives equal weight to the old pixels that it overlaps. */
    private static String averages(OnnxGraph graph, int count, int side) {
        float[] weights = new float[Math.multiplyExact(count, side)];
        for (int i = 0; i < count; i++) {
            int start = i * side / count;
            int end = Math.ceilDiv((i + 1) * side, count);
            Arrays.fill(weights, i * side + start, i * side + end, 1f / (end - start));
        }
        return graph.constant(List.of(count, side), weights);
    }

    private static String perChannel(OnnxGraph graph, String parameter) {
        return graph.node("Unsqueeze", Map.of("axes", List.of(1, 2)), graph.parameter(parameter));
    }

    private static Map<String, Object> window(int kernel, int stride, int padding) {
        return new HashMap<>(Map.of(
                "kernel_shape", List.of(kernel, kernel),
                "strides", List.of(stride, stride),
                "pads", Collections.nCopies(4, padding)));
    }
}
