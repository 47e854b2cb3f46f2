package dev.canter.trainer.run;

import dev.canter.common.BadInputException;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.network.CustomPolicies;
import dev.canter.policy.pretrained.PretrainedWeights;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.trainer.folder.CheckpointLookup;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The weights of {@code policy.pretrained_weights}, which a new run starts from.
 *
 * @param notes lines for the log: a damaged checkpoint that was skipped, or a custom policy of which only the network
 *     is taken
 */
public record InitialWeights(PretrainedWeights weights, List<String> notes) {
    private static final String KEY = "policy.pretrained_weights";

    /** Reads what the settings name, if anything, and checks it against the network. */
    static Optional<InitialWeights> find(PolicyConfig config, NetworkSpec network) {
        if (config.pretrainedWeights().isEmpty()) return Optional.empty();
        Path path = existing(config.pretrainedWeights());
        List<String> notes = new ArrayList<>();
        Checkpoint file =
                Files.isDirectory(path) ? CheckpointLookup.open(path, notes::add) : CheckpointFile.readWeights(path);
        CustomPolicies.agentOf(file)
                .ifPresent(agent -> notes.add("Only the network is taken from " + file.source()
                        + "; set rl.agent.type = " + agent + " for the policy that was around it"));
        return Optional.of(new InitialWeights(PretrainedWeights.fit(file, config, network), notes));
    }

    private static Path existing(String name) {
        try {
            Path path = Path.of(name);
            if (Files.exists(path)) return path;
            throw new BadInputException(KEY + " = " + name + ", but there is nothing at " + path.toAbsolutePath()
                    + "; give a run folder or a .safetensors file");
        } catch (InvalidPathException e) {
            throw new BadInputException(
                    KEY + " = " + name + ", but it must be a path that this system takes (" + e.getReason() + ")", e);
        }
    }
}
