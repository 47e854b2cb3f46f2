package dev.canter.trainer;

import dev.canter.env.ErrorPolicy;
import dev.canter.reporting.Phase;
import dev.canter.reporting.worker.Reporter;
import dev.canter.reporting.worker.UpdateSummary;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Isolation;
import dev.canter.trainer.eval.EvaluationResult;
import dev.canter.trainer.ranks.FaultCounts;
import dev.canter.trainer.ranks.UpdateStats;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.run.StopRequest;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Evaluates after an update, if that is due, and reports it. */
final class UpdateReporter {
    private final Session session;
    private final StopRequest stop;
    private final Config config;
    private final RunProgress progress;
    private final Reporter reporter;

    UpdateReporter(Session session, StopRequest stop) {
        this.session = session;
        this.stop = stop;
        config = session.plan().config();
        progress = session.progress();
        reporter = session.reporter();
    }

    /** Empty, with nothing reported, if the evaluation was cut short. */
    Optional<UpdateReport> of(UpdateStats tally) {
        int interval = config.eval().interval();
        if (interval == 0 || (progress.updates() % interval != 0 && !progress.isComplete())) {
            return Optional.of(report(tally, Optional.empty()));
        }
        Optional<EvaluationResult> evaluation;
        try {
            evaluation = evaluate();
        } catch (RuntimeException e) {
            report(tally, Optional.empty());
            throw e;
        }
        return evaluation.map(_ -> report(tally, evaluation));
    }

    /** The report as a stop rule sees it: without means while they rest on too few episodes. */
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

    /** The final policy plays no episodes of its own, so it stands on the last means. */
    void offerFinalPolicy() {
        if (config.eval().interval() > 0) return;
        reporter.episodesToDecideBy(progress.updates())
                .ifPresent(episodes ->
                        session.best().offer(episodes.meanReturn(), episodes.meanMetrics(), session::policyCheckpoint));
    }

    private Optional<EvaluationResult> evaluate() {
        long start = System.nanoTime();
        Optional<EvaluationResult> evaluation =
                session.evaluate(stop.lookout(session.folder().stopFile()));
        reporter.time(Phase.EVALUATION, System.nanoTime() - start);
        evaluation.ifPresent(result -> {
            reporter.message("Evaluated " + result);
            session.best().offer(OptionalDouble.of(result.reward()), result.metrics(), session::policyCheckpoint);
        });
        return evaluation;
    }

    private UpdateReport report(UpdateStats tally, Optional<EvaluationResult> evaluation) {
        UpdateSummary summary = reporter.update(
                progress.steps(),
                progress.updates(),
                progress.fraction(),
                tally.episodes(),
                scalars(tally, evaluation));
        if (config.eval().interval() == 0) {
            session.candidate().afterUpdate(summary.windowEnd(), reporter::episodesToDecideBy);
        }
        return new UpdateReport(
                progress.steps(),
                progress.updates(),
                progress.fraction(),
                summary.seconds(),
                summary.reward(),
                summary.metrics(),
                Collections.unmodifiableMap(tally.learner()),
                evaluation);
    }

    private Map<String, Double> scalars(UpdateStats tally, Optional<EvaluationResult> evaluation) {
        Map<String, Double> scalars = new LinkedHashMap<>();
        tally.learner().forEach((name, value) -> scalars.put("learner/" + name, value));
        scalars.putAll(tally.scalars());
        evaluation.ifPresent(result -> scalars.putAll(result.scalars()));
        FaultCounts mishaps = session.leader().mishaps();
        boolean restarts =
                config.env().isolation() == Isolation.PROCESS && config.env().maxRestarts() > 0;
        if (restarts) scalars.put("env/worker_restarts", (double) mishaps.workerRestarts());
        if (restarts || config.env().onError() == ErrorPolicy.RESET) {
            scalars.put("env/dropped_steps", (double) mishaps.droppedSteps());
        }
        if (progress.updates() % config.run().logInterval() == 0) {
            session.environmentTimings().forEach((name, value) -> scalars.put("env/" + name, value));
        }
        return scalars;
    }
}
