package dev.canter.policy.pretrained;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.MemorySpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Loads weights from the state dict of one of habitat-baselines' two navigation policies. Those have one trunk for
 * actor and critic, which starts each tower of the network.
 */
final class HabitatSource extends WeightSource {

    private final HabitatImages images;
    private final HabitatVectors vectors;

    HabitatSource(Checkpoint file, NetworkSpec network) {
        super(withoutPrefixes(file), network);
        images = new HabitatImages(transfer, network.environment().observations());
        vectors = new HabitatVectors(transfer, network.environment().actions());
    }

    /** The file's tensors, without the prefixes that Habitat's agent and PyTorch's distributed wrapper add. */
    private static SortedMap<String, Tensor> withoutPrefixes(Checkpoint file) {
        SortedMap<String, Tensor> tensors = new TreeMap<>();
        file.tensors().forEach((name, tensor) -> {
            String plain = name.replaceFirst("^(actor_critic\\.|module\\.)++", "");
            if (tensors.put(plain, tensor) != null) {
                throw new BadInputException(
                        file.source() + " has tensor " + plain + " under two prefixes; save one policy in a file");
            }
        });
        if (tensors.keySet().stream().noneMatch(name -> name.startsWith("net."))) {
            throw new BadInputException("policy.pretrained_weights: " + file.source()
                    + " is no Canter checkpoint, and its tensors "
                    + tensors.keySet().stream().limit(3).toList()
                    + " are not named as in habitat-baselines; rename them to start with"
                    + " net.visual_encoder. and the like");
        }
        return tensors;
    }

    @Override
    List<String> angles() {
        return vectors.angles();
    }

    @Override
    boolean hasEncoder(ImageEncoderWeights encoder) {
        return network.actor().inputs().stream()
                .anyMatch(input -> input.name().equals(encoder.input().name()));
    }

    @Override
    void loadEncoder(TowerSpec tower, ImageEncoderWeights encoder) {
        images.loadEncoder(encoder);
    }

    @Override
    void loadTrunk(TowerSpec tower) {
        List<String> names =
                tower.inputs().stream().map(InputSpec::name).sorted().toList();
        List<ColumnMapping.Block> blocks = new ArrayList<>();
        for (InputSpec input : tower.inputs()) {
            ColumnMapping.Block block =
                    ImageEncoderWeights.isImage(input) ? images.loadLinear(input) : vectors.load(input);
            // All unencoded vectors have the same place in Habitat's order, and are sorted by name within it.
            int fileOrder = block.fileOrder() * names.size() + names.indexOf(input.name());
            blocks.add(new ColumnMapping.Block(fileOrder, block.width(), block.padding(), block.factor()));
        }
        List<ParameterSpec> hidden = tower.body().parameters(tower.joined());
        hidden.forEach(parameter -> transfer.copy(parameter.name(), parameter));
        MemorySpec memory = tower.memory();
        if (memory == null) return;
        for (ParameterSpec parameter : memory.parameters(tower.afterBody().channels())) {
            String name = "net.state_encoder.rnn" + HabitatSensor.suffix(parameter);
            if (hidden.isEmpty() && name.endsWith(".weight_ih_l0")) {
                transfer.copy(name, parameter, new ColumnMapping(blocks));
            } else {
                transfer.copy(name, parameter);
            }
        }
    }

    @Override
    void loadActionHead(List<ParameterSpec> parameters) {
        ActionSpace actions = network.environment().actions();
        if (actions.discreteWidth() > (actions.continuousWidth() > 0 ? 0 : 1)) {
            transfer.addMismatch("its actions are one decision or continuous, but the environment's are " + actions);
        }
        String layer =
                actions.continuousWidth() > 0 ? "action_distribution.mu_maybe_std" : "action_distribution.linear";
        parameters.forEach(parameter -> transfer.copy(layer + HabitatSensor.suffix(parameter), parameter));
    }

    @Override
    void loadValueHead(List<ParameterSpec> parameters) {
        parameters.forEach(parameter -> transfer.copy("critic.fc" + HabitatSensor.suffix(parameter), parameter));
    }

    @Override
    void loadSpread(ParameterSpec spread) {
        transfer.copy("action_distribution.std", spread);
    }

    @Override
    boolean belongsToCritic(String tensor) {
        return tensor.startsWith("critic.");
    }
}
