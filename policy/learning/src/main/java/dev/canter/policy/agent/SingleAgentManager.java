package dev.canter.policy.agent;

import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.Storage;
import dev.canter.policy.learning.Updater;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The built-in agent manager: one policy acts in every environment. {@link AgentParts#standard} builds the usual
 * policy, storage and updater.
 */
public class SingleAgentManager implements AgentManager {
    /** Registers this agent manager as {@code rl.agent.type = single}. */
    public static final class Factory implements AgentManagerFactory {
        @Override
        public String name() {
            return "single";
        }

        @Override
        public AgentManager create(AgentSetup setup) {
            return new SingleAgentManager(setup, AgentParts.standard(setup));
        }
    }

    private final AgentSetup setup;
    private final AgentParts parts;
    private final int[] trainableSlots;
    private boolean training;
    private Updater.Rates rates;

    public SingleAgentManager(AgentSetup setup, AgentParts parts) {
        this.setup = setup;
        this.parts = parts;
        trainableSlots = new int[parts.storage().experience().samples().slots()];
        rates = scheduledRates();
    }

    @Override
    public Policy policy() {
        return parts.policy();
    }

    @Override
    public Storage storage() {
        return parts.storage();
    }

    @Override
    public int bufferCount() {
        return setup.ppo().useDoubleBufferedSampler() ? 2 : 1;
    }

    @Override
    public void eval() {
        training = false;
    }

    @Override
    public void train() {
        training = true;
    }

    @Override
    public void beforeRollout() {
        rates = scheduledRates();
    }

    @Override
    public Map<String, Double> update() {
        requireTraining();
        storage().computeReturns();
        Map<String, Double> metrics = new LinkedHashMap<>(parts.updater().update(storage(), rates));
        metrics.putAll(storage().metrics());
        return metrics;
    }

    @Override
    public void afterUpdate() {
        requireTraining();
        // The observation normaliser changes only now, so that learning saw the same inputs as acting.
        Experience experience = storage().experience();
        int count = storage().trajectories().listTrainable(experience, trainableSlots, setup.pool());
        policy().adaptInputs(experience.samples(), trainableSlots, count, setup.pool(), setup.ranks());
    }

    @Override
    public double learningRate() {
        return parts.updater().learningRate(scheduledRates());
    }

    @Override
    public void saveCheckpoint(Checkpoint checkpoint) {
        policy().save(checkpoint);
    }

    @Override
    public void saveResumeState(Checkpoint checkpoint) {
        saveCheckpoint(checkpoint);
        storage().save(checkpoint);
        parts.updater().save(checkpoint);
    }

    @Override
    public void loadResumeState(Checkpoint checkpoint) {
        policy().load(checkpoint);
        storage().load(checkpoint);
        parts.updater().load(checkpoint);
    }

    private Updater.Rates scheduledRates() {
        PpoConfig ppo = setup.ppo();
        double progress = Math.clamp(setup.progress().getAsDouble(), 0, 1);
        return new Updater.Rates(
                ppo.lr() * (ppo.useLinearLrDecay() ? setup.rateDecay().applyAsDouble(progress) : 1),
                ppo.clipParam() * (ppo.useLinearClipDecay() ? 1 - progress : 1));
    }

    private void requireTraining() {
        if (!training) throw new IllegalStateException("the agent is in evaluation mode; call train() before learning");
    }
}
