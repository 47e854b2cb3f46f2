package dev.canter.policy.pretrained;

import dev.canter.common.BadInputException;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.config.PretrainedPart;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tensors that a new run takes from the file in {@code policy.pretrained_weights}, checked to fit its network. */
public final class PretrainedWeights {
    private final Map<String, Tensor> tensors;
    private final List<String> description;

    private PretrainedWeights(Map<String, Tensor> tensors, List<String> description) {
        this.tensors = tensors;
        this.description = description;
    }

    /**
     * Takes from a file what {@code policy.pretrained_part} and {@code policy.reset_critic} ask for.
     *
     * @param file a checkpoint, or tensors with the names and layout of habitat-baselines
     * @throws BadInputException with the tensors that are missing, unexpected, misshapen or not finite
     */
    public static PretrainedWeights fit(Checkpoint file, PolicyConfig config, NetworkSpec network) {
        WeightSource source = NetworkPolicy.describedBy(file)
                .<WeightSource>map(saved -> new CanterSource(file, saved, network))
                .orElseGet(() -> new HabitatSource(file, network));
        TensorTransfer transfer = source.transfer;
        String part;
        if (config.pretrainedPart() == PretrainedPart.ENCODER) {
            loadEncoders(source, network);
            part = "the image encoders";
        } else {
            loadAll(source, network, config.resetCritic());
            part = config.resetCritic() ? "all but the critic" : "the whole policy";
        }
        transfer.requireFit(file.source(), () -> SettingsAdvice.of(source, config, network));
        List<String> lines = new ArrayList<>();
        lines.add("Loaded " + part + " from " + file.source() + ": " + transfer.summary(network));
        lines.addAll(transfer.notes());
        return new PretrainedWeights(transfer.assigned(), List.copyOf(lines));
    }

    private static void loadEncoders(WeightSource source, NetworkSpec network) {
        if (ImageEncoderWeights.allOf(network).isEmpty()) {
            throw new BadInputException("policy.pretrained_part = encoder, but the network has no image encoder for "
                    + network.environment().observations()
                    + "; use all, or check policy.encoder and policy.actor_inputs");
        }
        for (TowerSpec tower : network.towers()) {
            ImageEncoderWeights.allOf(tower).forEach(encoder -> source.loadEncoder(tower, encoder));
        }
    }

    private static void loadAll(WeightSource source, NetworkSpec network, boolean resetCritic) {
        for (TowerSpec tower : network.towers()) {
            boolean reset = resetCritic && tower.actionHead() == null;
            for (ImageEncoderWeights encoder : ImageEncoderWeights.allOf(tower)) {
                if (!reset || source.hasEncoder(encoder)) source.loadEncoder(tower, encoder);
            }
            if (!reset) {
                source.loadTrunk(tower);
                loadExtraHeads(source, tower);
            }
            if (tower.actionHead() != null) {
                source.loadActionHead(tower.actionHead().parameters(tower.features()));
            }
            if (tower.valueHead() != null && !resetCritic) {
                source.loadValueHead(tower.valueHead().parameters(tower.features()));
            }
        }
        network.parameters().stream()
                .filter(parameter -> parameter.name().equals(network.gaussian().parameter()))
                .forEach(source::loadSpread);
        source.transfer.requireUsed(
                name -> !source.belongsToExtraHead(name) && !(resetCritic && source.belongsToCritic(name)));
    }

    /** Loads the extra heads that the file has too. The others keep their initial values. */
    private static void loadExtraHeads(WeightSource source, TowerSpec tower) {
        tower.extraHeads().values().stream()
                .flatMap(head -> head.parameters(tower.features()).stream())
                .filter(parameter -> source.belongsToExtraHead(parameter.name()))
                .forEach(parameter -> source.transfer.copy(parameter.name(), parameter));
    }

    /** Replaces these tensors of a policy, and leaves the others as they are. */
    public void applyTo(Policy policy) {
        var state = new Checkpoint();
        policy.save(state);
        tensors.forEach((name, tensor) -> {
            // Throws if the tensor does not fit, which happens if a custom agent manager built a different network.
            var _ = state.tensor(Policy.PREFIX + name, tensor.type(), tensor.shape());
            state.put(Policy.PREFIX + name, tensor);
        });
        policy.load(state);
    }

    /** What was loaded and what was not, as lines for a log. */
    public List<String> description() {
        return description;
    }
}
