package dev.canter.policy.config;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.util.List;
import java.util.Locale;

/** The {@code policy.*} settings: the shape of the network. */
public record PolicyConfig(
        @Setting(value = "actor_critic", fixed = true, doc = "The policy, by registered name.")
        String name,

        @Setting(value = "[64, 64]", fixed = true, doc = "The widths of the hidden layers.")
        List<Integer> hidden,

        @Setting(value = "tanh", fixed = true, doc = "The activation of the hidden layers.")
        Activation activation,

        @Setting(value = "false", fixed = true, doc = "Whether actor and critic share all but their heads.")
        boolean shared,

        @Setting(value = "true", fixed = true, doc = "Standardises inputs by their running mean and variance.")
        boolean normalizeObservations,

        @Setting(value = "false", fixed = true, doc = "Counts outliers in those statistics, and clips inputs at ±10.")
        boolean clipObservations,

        @Setting(value = "[]", fixed = true, doc = "The observation groups that the actor reads; empty is all.")
        List<String> actorInputs,

        @Setting(value = "[]", fixed = true, doc = "The observation groups that the critic reads; empty is all.")
        List<String> criticInputs,

        @Setting(value = "0", fixed = true, doc = "The width of a linear encoding of each vector; 0 is none.")
        int vectorEncoding,

        @Setting(value = "[]", fixed = true, doc = "Vectors whose last value is an angle, read as cosine and sine.")
        List<String> angles,

        @Setting(value = "32", fixed = true, doc = "The width of the embedding of an id or a previous action.")
        int embeddingSize,

        @Setting(value = "none", fixed = true, doc = "The recurrent core, between the hidden layers and the heads.")
        Memory memory,

        @Setting(value = "128", fixed = true, doc = "The width of the recurrent core.")
        int memorySize,

        @Setting(value = "1", fixed = true, doc = "Its layers.")
        int memoryLayers,

        @Setting(value = "true", fixed = true, doc = "With memory, makes the previous action an input.")
        boolean previousAction,

        @Setting(value = "simple_cnn", fixed = true, doc = "The network that reads images.")
        ImageEncoder encoder,

        @Setting(value = "256", fixed = true, doc = "The width of an image's encoding.")
        int encoderSize,

        @Setting(value = "true", fixed = true, doc = "False freezes image encoders, up to their last linear layer.")
        boolean trainEncoder,

        @Setting(value = "false", fixed = true, doc = "Gives images of one size one encoder, stacked along channels.")
        boolean stackImages,

        @Setting(value = "0", fixed = true, doc = "Scales images so that their shorter side is this; 0 does not.")
        int resize,

        @Setting(value = "[]", fixed = true, doc = "The height and width to which images are then cropped.")
        List<Integer> crop,

        @Setting(value = "true", fixed = true, doc = "Maps -1 and 1 to the bounds of continuous actions.")
        boolean rescaleActions,

        @Setting(value = "none", fixed = true, doc = "`tanh` or `none`, on the means of continuous actions.")
        Activation actionActivation,

        @Setting(value = "true", fixed = true, doc = "Their spread is a free parameter; false makes it an output.")
        boolean useStdParam,

        @Setting(value = "true", fixed = true, doc = "The deviation is the exponential of the spread.")
        boolean useLogStd,

        @Setting(value = "false", fixed = true, doc = "The deviation is a softplus, after any exponential.")
        boolean useSoftplus,

        @Setting(value = "0", fixed = true, doc = "The first spread, with `use_log_std`.")
        double logStdInit,

        @Setting(value = "true", fixed = true, doc = "Holds the spread within the bounds below.")
        boolean clampStd,

        @Setting(value = "-10", fixed = true, doc = "The lower bound with `use_log_std`.")
        double minLogStd,

        @Setting(value = "2", fixed = true, doc = "The upper bound with `use_log_std`.")
        double maxLogStd,

        @Setting(value = "1e-6", fixed = true, doc = "The least deviation without `use_log_std`.")
        double minStd,

        @Setting(value = "1", fixed = true, doc = "The greatest deviation without `use_log_std`.")
        double maxStd,

        @Setting(value = "", fixed = true, doc = "A run, checkpoint or safetensors file that a new run starts from.")
        String pretrainedWeights,

        @Setting(value = "all", fixed = true, doc = "What is taken from it; `encoder` is the image encoders.")
        PretrainedPart pretrainedPart,

        @Setting(value = "false", fixed = true, doc = "Leaves its critic out.")
        boolean resetCritic) {
    /** The largest width of a layer. Between two layers of this width there are already 2^30 weights. */
    public static final int MAX_WIDTH = 32_768;

    private static final int MAX_MEMORY_LAYERS = 64;

    public PolicyConfig {
        hidden = List.copyOf(hidden);
        actorInputs = List.copyOf(actorInputs);
        criticInputs = List.copyOf(criticInputs);
        angles = List.copyOf(angles);
        crop = List.copyOf(crop);
        String width = "from 1 to " + MAX_WIDTH;
        new Problems()
                .require(
                        hidden.stream().allMatch(PolicyConfig::isWidth),
                        "policy.hidden",
                        hidden,
                        "a list of widths " + width)
                .require(
                        !shared || criticInputs.isEmpty() || criticInputs.equals(actorInputs),
                        "policy.critic_inputs",
                        criticInputs,
                        "empty while policy.shared gives actor and critic one network")
                .require(
                        vectorEncoding == 0 || isWidth(vectorEncoding),
                        "policy.vector_encoding",
                        vectorEncoding,
                        "0, or " + width)
                .require(isWidth(embeddingSize), "policy.embedding_size", embeddingSize, width)
                .require(isWidth(memorySize), "policy.memory_size", memorySize, width)
                .require(
                        memoryLayers >= 1 && memoryLayers <= MAX_MEMORY_LAYERS,
                        "policy.memory_layers",
                        memoryLayers,
                        "from 1 to " + MAX_MEMORY_LAYERS)
                .require(isWidth(encoderSize), "policy.encoder_size", encoderSize, width)
                .require(resize == 0 || isWidth(resize), "policy.resize", resize, "0, or " + width)
                .require(
                        crop.isEmpty() || (crop.size() == 2 && crop.stream().allMatch(PolicyConfig::isWidth)),
                        "policy.crop",
                        crop,
                        "empty, or [height, width]")
                .require(
                        actionActivation == Activation.NONE || actionActivation == Activation.TANH,
                        "policy.action_activation",
                        actionActivation.name().toLowerCase(Locale.ROOT),
                        "none or tanh")
                .require(Math.abs(logStdInit) <= 10, "policy.log_std_init", logStdInit, "from -10 to 10")
                .require(
                        !clampStd || !useLogStd || (logStdInit >= minLogStd && logStdInit <= maxLogStd),
                        "policy.log_std_init",
                        logStdInit,
                        "from policy.min_log_std = " + minLogStd + " to policy.max_log_std = " + maxLogStd)
                .require(
                        minStd > 0 && minStd < maxStd,
                        "policy.min_std",
                        minStd,
                        "above 0 and below policy.max_std = " + maxStd)
                .require(
                        !pretrainedWeights.isEmpty() || (pretrainedPart == PretrainedPart.ALL && !resetCritic),
                        "policy.pretrained_weights",
                        "\"\"",
                        "a path while policy.pretrained_part or policy.reset_critic is set")
                .throwIfAny();
    }

    private static boolean isWidth(int width) {
        return width >= 1 && width <= MAX_WIDTH;
    }
}
