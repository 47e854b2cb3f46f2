package dev.canter.trainer;

import dev.canter.env.ErrorPolicy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.Phase;
import dev.canter.reporting.worker.Reporter;
import dev.canter.reporting.worker.UpdateSummary;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Isolation;
import dev.canter.trainer.eval.EvaluationResult;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.ranks.RankStates;
import dev.canter.trainer.run.CloseStack;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.run.StopRequest;
import dev.canter.trainer.scoring.EvaluationFolders;
import dev.canter.trainer.scoring.Evaluator;
import dev.canter.trainer.scoring.SplitComparison;
import dev.canter.trainer.workers.Workers;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** After each update, evaluates the policy if that is due, reports the figures, and offers the policy as the best. */
final class UpdateReporter {
    private final Rank rank;
    private final Leader leader;
    private final RunFolder folder;
    private final Reporter reporter;
    private final CheckpointWriter checkpoints;
    private final StopRequest stop;
    private final CloseStack resources;
    private final Config config;
    private final RunProgress progress;

    /** Whether evaluations pick the best policy. Otherwise the training episodes do. */
    private final boolean evaluates;

    private @Nullable Evaluator evaluator;

    UpdateReporter(
            Rank rank,
            Leader leader,
            RunReports reports,
            CheckpointWriter checkpoints,
            StopRequest stop,
            CloseStack resources) {
        this.rank = rank;
        this.leader = leader;
        this.checkpoints = checkpoints;
        this.stop = stop;
        this.resources = resources;
        folder = reports.folder();
        reporter = reports.reporter();
        config = rank.plan().config();
        progress = rank.progress();
        evaluates = config.eval().interval() > 0;
        rank.plan().checkpoint().ifPresent(this::resumeScores);
        // The evaluator is usually built at its first use. But an environment that cannot be drawn should be refused
        // now and not hours later, and a model's files must be read before someone edits them.
        if (evaluates && (config.eval().video() || !rank.plan().model().text().isEmpty())) evaluator();
    }

    /** Keeps the episodes of before the resume out of the means where they no longer compare with the new ones. */
    private void resumeScores(Checkpoint state) {
        if (rank.plan().changesTask()) {
            reporter.forgetEpisodesUpTo(progress.updates());
        } else if (!Workers.continuesEpisodes(state) || leader.rankCount() < RankStates.count(state)) {
            reporter.restartEpisodesAfter(progress.updates());
        } else if (!evaluates) {
            checkpoints.candidate().load(state);
        }
    }

    /** Returns empty, and reports nothing, if a stop or a lost rank cut the evaluation short. */
    Optional<UpdateReport> evaluateAndReport(UpdateStats stats) {
        boolean due = evaluates && (progress.updates() % config.eval().interval() == 0 || progress.isBudgetSpent());
        if (!due) return Optional.of(report(stats, Optional.empty()));
        Optional<EvaluationResult> evaluation;
        try {
            evaluation = evaluate();
        } catch (RuntimeException e) {
            report(stats, Optional.empty());
            throw e;
        }
        return evaluation.map(_ -> report(stats, evaluation));
    }

    /** The report for a stop rule: it has no means while they rest on too few episodes to decide by. */
    UpdateReport forStopRule(UpdateReport report) {
        if (reporter.episodesToDecideBy(report.updates()).isPresent()) return report;
        return new UpdateReport(
                report.steps(),
                report.updates(),
                report.progress(),
                report.seconds(),
                OptionalDouble.empty(),
                Map.of(),
                report.learnerMetrics(),
                report.evaluation());
    }

    /** The final policy plays no training episodes, so it competes for the best with the latest means. */
    void offerFinalPolicy() {
        if (evaluates) return;
        reporter.episodesToDecideBy(progress.updates())
                .ifPresent(episodes -> checkpoints.offerAsBest(episodes.meanReturn(), episodes.meanMetrics()));
    }

    void closeEnvironments() {
        if (evaluator != null) evaluator.close();
    }

    private Optional<EvaluationResult> evaluate() {
        BooleanSupplier stopped = stop.pollerFor(folder.stopFile());
        if (stopped.getAsBoolean()) return Optional.empty();
        long start = System.nanoTime();
        Optional<EvaluationResult> evaluation = evaluator()
                .evaluate(
                        rank.agent().manager().policy(),
                        progress.steps(),
                        () -> stopped.getAsBoolean() || leader.hasLostRank());
        reporter.time(Phase.EVALUATION, System.nanoTime() - start);
        evaluation.ifPresent(result -> {
            reporter.message("Evaluated " + result);
            checkpoints.offerAsBest(OptionalDouble.of(result.reward()), result.metrics());
        });
        return evaluation;
    }

    private Evaluator evaluator() {
        if (evaluator == null) {
            RunPlan plan = rank.plan();
            var folders = EvaluationFolders.around(folder.path(), config.run());
            long trainedOn = SplitComparison.during(plan.environment()).sharedEpisodes();
            evaluator = resources.push(new Evaluator(
                    config, plan.environment(), plan.spec(), rank.agent().pool(), folders, trainedOn));
            evaluator.reportTo(reporter::message, reporter::warning);
        }
        return evaluator;
    }

    private UpdateReport report(UpdateStats stats, Optional<EvaluationResult> evaluation) {
        UpdateSummary summary = reporter.update(
                progress.steps(),
                progress.updates(),
                progress.fraction(),
                stats.episodes(),
                scalars(stats, evaluation));
        if (!evaluates) checkpoints.candidate().afterUpdate(summary.windowEnd(), reporter::episodesToDecideBy);
        return new UpdateReport(
                progress.steps(),
                progress.updates(),
                progress.fraction(),
                summary.seconds(),
                summary.reward(),
                summary.metrics(),
                Collections.unmodifiableMap(stats.learner()),
                evaluation);
    }

    private Map<String, Double> scalars(UpdateStats stats, Optional<EvaluationResult> evaluation) {
        Map<String, Double> scalars = new LinkedHashMap<>();
        stats.learner().forEach((name, value) -> scalars.put("learner/" + name, value));
        scalars.putAll(stats.scalars());
        evaluation.ifPresent(result -> scalars.putAll(result.scalars()));
        rank.plan().device().backend().drainCounters().forEach((name, value) -> scalars.put("device/" + name, value));
        FaultCounts faults = leader.faults();
        boolean restarts =
                config.env().isolation() == Isolation.PROCESS && config.env().maxRestarts() > 0;
        if (restarts) scalars.put("env/worker_restarts", (double) faults.workerRestarts());
        if (restarts || config.env().onError() == ErrorPolicy.RESET) {
            scalars.put("env/dropped_steps", (double) faults.droppedSteps());
        }
        if (progress.updates() % config.run().logInterval() == 0) {
            rank.firstShard().timings().forEach((name, value) -> scalars.put("env/" + name, value));
        }
        return scalars;
    }
}
