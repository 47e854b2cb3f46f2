package dev.canter.policy.vision;

import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds one of the ResNets of habitat-baselines, with the same parameter names. They have half the usual width, and
 * group normalisation in place of batch normalisation.
 *
 * @param squeezeExcite whether each block ends in a {@link SqueezeExcite}
 * @param blocks the number of residual blocks in each stage
 */
record ResNetBackbone(String name, BlockType blockType, boolean squeezeExcite, List<Integer> blocks) {
    /** The convolutions of a block. */
    enum BlockType {
        BASIC,
        BOTTLENECK,
        /** A bottleneck that is twice as wide inside, and grouped in the first block of each stage. */
        RESNEXT
    }

    static final List<ResNetBackbone> ALL = List.of(
            new ResNetBackbone("resnet18", BlockType.BASIC, false, List.of(2, 2, 2, 2)),
            new ResNetBackbone("resnet50", BlockType.BOTTLENECK, false, List.of(3, 4, 6, 3)),
            new ResNetBackbone("se_resnet50", BlockType.BOTTLENECK, true, List.of(3, 4, 6, 3)),
            new ResNetBackbone("resneXt50", BlockType.RESNEXT, false, List.of(3, 4, 6, 3)),
            new ResNetBackbone("se_resneXt50", BlockType.RESNEXT, true, List.of(3, 4, 6, 3)),
            new ResNetBackbone("se_resneXt101", BlockType.RESNEXT, true, List.of(3, 4, 23, 3)));

    private static final int STEM_CHANNELS = 32;
    private static final int GROUPS = 16;
    private static final int GATE_REDUCTION = 16;

    List<LayerSpec> layers(String prefix) {
        List<LayerSpec> layers = new ArrayList<>();
        layers.add(conv(prefix + "conv1.0", STEM_CHANNELS, 7, 2, 1));
        layers.add(new GroupNorm(prefix + "conv1.1", GROUPS, Activation.RELU));
        layers.add(new MaxPool(3, 2, 1));
        for (int stage = 0; stage < blocks.size(); stage++) {
            for (int index = 0; index < blocks.get(stage); index++) {
                layers.add(block(prefix + "layer" + (stage + 1) + "." + index, stage, index == 0));
            }
        }
        return layers;
    }

    private Residual block(String block, int stage, boolean firstOfStage) {
        int width = STEM_CHANNELS << stage;
        int outputs = blockType == BlockType.BASIC ? width : 4 * width;
        int stride = firstOfStage && stage > 0 ? 2 : 1;
        String convs = block + ".convs.";
        List<LayerSpec> layers = new ArrayList<>(
                switch (blockType) {
                    case BASIC -> basic(convs, outputs, stride);
                    case BOTTLENECK -> bottleneck(convs, width, outputs, stride, 1);
                    case RESNEXT -> bottleneck(convs, 2 * width, outputs, stride, firstOfStage ? GROUPS : 1);
                });
        if (squeezeExcite) layers.add(new SqueezeExcite(block + ".se", outputs / GATE_REDUCTION));
        Sequential shortcut = firstOfStage && outputs != STEM_CHANNELS
                ? Sequential.of(
                        conv(block + ".downsample.0", outputs, 1, stride, 1),
                        new GroupNorm(block + ".downsample.1", GROUPS, Activation.NONE))
                : Sequential.of();
        return new Residual(block, new Sequential(layers), shortcut);
    }

    private static List<LayerSpec> basic(String prefix, int outputs, int stride) {
        return List.of(
                conv(prefix + 0, outputs, 3, stride, 1),
                new GroupNorm(prefix + 1, GROUPS, Activation.RELU),
                conv(prefix + 3, outputs, 3, 1, 1),
                new GroupNorm(prefix + 4, GROUPS, Activation.NONE));
    }

    private static List<LayerSpec> bottleneck(String prefix, int width, int outputs, int stride, int groups) {
        return List.of(
                conv(prefix + 0, width, 1, 1, 1),
                new GroupNorm(prefix + 1, GROUPS, Activation.RELU),
                conv(prefix + 3, width, 3, stride, groups),
                new GroupNorm(prefix + 4, GROUPS, Activation.RELU),
                conv(prefix + 6, outputs, 1, 1, 1),
                new GroupNorm(prefix + 7, GROUPS, Activation.NONE));
    }

    private static Conv conv(String name, int outputs, int kernel, int stride, int groups) {
        return new Conv(name, outputs, kernel, stride, kernel / 2, groups, false, Activation.NONE);
    }
}
