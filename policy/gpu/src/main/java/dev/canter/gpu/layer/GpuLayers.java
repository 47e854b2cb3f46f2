package dev.canter.gpu.layer;

import dev.canter.policy.layer.Angle;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.Embedding;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.vision.AveragePool;
import dev.canter.policy.vision.Conv;
import dev.canter.policy.vision.Crop;
import dev.canter.policy.vision.Flatten;
import dev.canter.policy.vision.GroupNorm;
import dev.canter.policy.vision.MaxPool;
import dev.canter.policy.vision.Residual;
import dev.canter.policy.vision.Resize;
import dev.canter.policy.vision.SqueezeExcite;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Builds the device's form of each built-in layer. */
public final class GpuLayers {
    private GpuLayers() {}

    /** The layers within this one, itself included, that are not built from others. */
    public static Stream<LayerSpec> leaves(LayerSpec spec) {
        return switch (spec) {
            case Sequential sequence -> sequence.layers().stream().flatMap(GpuLayers::leaves);
            case Residual block -> Stream.of(block.branch(), block.shortcut()).flatMap(GpuLayers::leaves);
            default -> Stream.of(spec);
        };
    }

    /** Whether a leaf has a form on a device. A user's own layer has only Java code. */
    public static boolean isSupported(LayerSpec leaf) {
        return factoryOf(leaf).isPresent();
    }

    public static GpuLayer create(LayerSpec spec, LayerInput input, GpuContext context) {
        return factoryOf(spec).orElseThrow().apply(input, context);
    }

    private static Optional<BiFunction<LayerInput, GpuContext, GpuLayer>> factoryOf(LayerSpec layer) {
        BiFunction<LayerInput, GpuContext, GpuLayer> factory = switch (layer) {
            case Sequential spec -> (input, context) -> new GpuSequential(spec, input, context);
            case Residual spec -> (input, context) -> new GpuResidual(spec, input, context);
            case Dense spec -> (input, context) -> GpuAffine.of(spec, input, context);
            case Conv spec -> (input, context) -> GpuAffine.of(spec, input, context);
            case Embedding spec -> (input, context) -> new GpuEmbedding(spec, input, context);
            case Angle _ -> GpuAngle::new;
            case GroupNorm spec -> (input, context) -> new GpuGroupNorm(spec, input, context);
            case SqueezeExcite spec -> (input, context) -> new GpuSqueezeExcite(spec, input, context);
            case MaxPool spec -> (input, context) -> new GpuMaxPool(spec, input, context);
            case AveragePool _, Resize _, Crop _ -> (input, context) -> new GpuBoxMean(layer, input, context);
            case Flatten _ -> GpuFlatten::new;
            default -> null;
        };
        return Optional.ofNullable(factory);
    }
}
