package dev.canter.policy.pretrained;

import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.config.PretrainedPart;
import dev.canter.policy.spec.NetworkSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Infers from the names and shapes of a file's tensors which {@code policy.*} settings it was trained with, for the
 * error message about weights that do not fit. Tensors are selected with regular expressions that match both Canter's
 * and Habitat's names.
 */
final class SettingsAdvice {
    private static final String FIRST_CONVOLUTION = ".*\\.(cnn\\.0|backbone\\.conv1\\.0)\\.weight";

    private final SortedMap<String, Tensor> file;
    private final PolicyConfig config;
    private final boolean fromHabitat;
    private final List<String> changes = new ArrayList<>();

    private SettingsAdvice(WeightSource source, PolicyConfig config) {
        this.config = config;
        file = source.transfer.file();
        fromHabitat = source instanceof HabitatSource;
    }

    static String of(WeightSource source, PolicyConfig config, NetworkSpec network) {
        var advice = new SettingsAdvice(source, config);
        boolean whole = config.pretrainedPart() == PretrainedPart.ALL;
        advice.compareEncoder(network);
        if (whole) {
            advice.compareInputs(source.angles());
            advice.compareTrunk();
        }
        if (!advice.changes.isEmpty()) return "it was made with " + String.join(" ", advice.changes);
        return "its observations or actions differ, so check the environment, policy.actor_inputs,"
                + " policy.critic_inputs, policy.resize and policy.crop"
                + (whole ? ", or set policy.pretrained_part=encoder" : "");
    }

    private void compareEncoder(NetworkSpec network) {
        if (has(".*running_mean_and_var.*") || !fromHabitat) {
            suggest(
                    "normalize_observations",
                    has("normalizer\\..*|.*running_mean_and_var.*"),
                    config.normalizeObservations());
        }
        if (!has(FIRST_CONVOLUTION)) return;
        suggest("encoder", backbone(), config.encoder());
        List<Integer> cameras = network.environment().observations().inputs().stream()
                .filter(group -> group.shape().size() == 3)
                .map(group -> group.shape().getLast())
                .toList();
        if (cameras.size() > 1) {
            boolean stacked =
                    shapes(FIRST_CONVOLUTION).anyMatch(shape -> shape.size() == 4 && !cameras.contains(shape.get(1)));
            suggest("stack_images", stacked, config.stackImages());
        }
    }

    private String backbone() {
        if (!has(".*\\.backbone\\..*")) return "simple_cnn";
        if (!has(".*\\.layer1\\.0\\.convs\\.6\\.weight")) return "resnet18";
        boolean doubled = size(".*\\.layer1\\.0\\.convs\\.0\\.weight", 0).orElse(0) == 64;
        return (has(".*\\.se\\.excite\\..*") ? "se_" : "")
                + (doubled ? "resnext" : "resnet")
                + (has(".*\\.layer3\\.22\\..*") ? 101 : 50);
    }

    private void compareInputs(List<String> angles) {
        size("net\\.visual_(fc\\.1|encoder\\.cnn\\.6)\\.weight", 0)
                .or(() -> linearWidth(true))
                .ifPresent(width -> suggest("encoder_size", width, config.encoderSize()));
        size("net\\.(tgt_embeding|(pointgoal|proximity|heading|compass|gps)_embedding)\\.weight", 0)
                .or(() -> fromHabitat
                        ? Optional.empty()
                        : Optional.of(linearWidth(false).orElse(0)))
                .ifPresent(width -> suggest("vector_encoding", width, config.vectorEncoding()));
        size(".*\\.(previous_action|prev_action_embedding)\\.bias", 0)
                .or(() -> size(".*(\\.|prev_action_|obj_categories_)embedding\\.weight", 1))
                .ifPresent(width -> suggest("embedding_size", width, config.embeddingSize()));
        if (!Set.copyOf(angles).equals(Set.copyOf(config.angles()))) suggest("angles", angles, config.angles());
    }

    /** The width of the linear layer of a checkpoint's first image, or of its first vector. */
    private Optional<Integer> linearWidth(boolean image) {
        String suffix = "linear.weight";
        return file.keySet().stream()
                .filter(name -> !fromHabitat && name.endsWith("." + suffix))
                .map(name -> Pattern.quote(name.substring(0, name.length() - suffix.length())))
                .filter(prefix -> has(prefix + "(cnn|backbone)\\..*") == image)
                .findFirst()
                .flatMap(prefix -> size(prefix + suffix, 0));
    }

    private void compareTrunk() {
        if (!fromHabitat && has("critic\\..*") && !config.resetCritic()) suggest("shared", false, config.shared());
        List<Integer> hidden = IntStream.iterate(0, layer -> layer + 1)
                .mapToObj(layer -> size("(shared|actor)\\.hidden\\." + layer + "\\.weight", 0))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        suggest("hidden", hidden, config.hidden());
        String recurrent = "(shared|actor|net)\\..*\\.weight_hh_l";
        int size = size(recurrent + 0, 1).orElse(0);
        suggest(
                "memory",
                size == 0 ? "none" : size(recurrent + 0, 0).orElse(0) == 3 * size ? "gru" : "lstm",
                config.memory());
        if (size > 0) {
            suggest("memory_size", size, config.memorySize());
            suggest("memory_layers", shapes(recurrent + "\\d+").count(), config.memoryLayers());
            suggest(
                    "previous_action",
                    has(".*\\.(previous_action|prev_action_embedding)\\.weight"),
                    config.previousAction());
        }
        boolean freeSpread = has("log_std|spread|action_distribution\\.std");
        if (freeSpread || has(".*\\.mu_maybe_std\\..*")) suggest("use_std_param", freeSpread, config.useStdParam());
    }

    /** Records a change of setting if the value inferred from the file differs from the configured one. */
    private void suggest(String key, Object inferred, Object configured) {
        if (!inferred.toString().equalsIgnoreCase(configured.toString())) {
            changes.add("policy." + key + "=" + inferred.toString().replace(" ", ""));
        }
    }

    private boolean has(String names) {
        return shapes(names).findAny().isPresent();
    }

    /** One dimension of the first tensor whose name matches. */
    private Optional<Integer> size(String names, int dimension) {
        return shapes(names)
                .filter(shape -> shape.size() > dimension)
                .map(shape -> shape.get(dimension))
                .findFirst();
    }

    private Stream<List<Integer>> shapes(String names) {
        Predicate<String> matches = Pattern.compile(names).asMatchPredicate();
        return file.entrySet().stream()
                .filter(entry -> matches.test(entry.getKey()))
                .map(entry -> entry.getValue().shape());
    }
}
