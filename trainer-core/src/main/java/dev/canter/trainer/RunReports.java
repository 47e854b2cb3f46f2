package dev.canter.trainer;

import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Redactor;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.RunState;
import dev.canter.reporting.worker.Reporter;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.folder.Manifest;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.run.SettingChange;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What rank 0 writes about a run, apart from checkpoints: the reports, the manifest and the settings file. */
final class RunReports implements AutoCloseable {
    private static final String SAVED_REPORTS = "reports";

    private final RunPlan plan;
    private final RunFolder folder;
    private final String runId;
    private final String settingsYaml;
    private final Reporter reporter;
    private final Manifest manifest;

    /** Starts the report worker, which goes on from the saved reports of a resumed run. */
    RunReports(RunPlan plan, RunFolder folder, TrainingOptions options, int ranks) throws IOException {
        this.plan = plan;
        this.folder = folder;
        runId = plan.saved().map(saved -> saved.header().runId()).orElseGet(folder::id);
        settingsYaml = plan.sharedConfig().toYaml();
        RunConfig run = plan.config().run();
        manifest = new Manifest(folder, runId, run.threadCount(), ranks);
        boolean sameEventFolder =
                plan.saved().isPresent() && !plan.hasChange(change -> change.keyIs("tensorboard_dir", "writer_type"));
        var reportOptions = new ReportOptions(
                runId,
                plan.sharedConfig().values(),
                folder.path(),
                folder.logFile(run),
                folder.claimTensorboard(run, runId, sameEventFolder).orElse(null),
                List.of(run.writerType(), "html"),
                run.logInterval(),
                plan.config().ppo().rewardWindowSize(),
                plan.spec().metrics(),
                options.console(),
                options.consoleIsTerminal());
        reporter = Reporter.start(
                reportOptions,
                plan.checkpoint().map(state -> state.text(SAVED_REPORTS)).orElse(null));
        reporter.filterMessages(Redactor::redact);
    }

    /** Marks the run as running and logs its first lines. The environments need not have started. */
    void begin(List<String> summary, boolean staleStopFile) throws IOException {
        if (plan.saved().isPresent()) {
            manifest.addChanges(
                    plan.changes().stream().map(SettingChange::toString).toList());
        }
        manifest.write(RunState.RUNNING);
        folder.link();
        reporter.progress(plan.savedProgress().fraction());
        summary.forEach(reporter::message);
        if (staleStopFile && OutputFiles.delete(folder.stopFile(), Replaceable.IN_LOCKED_FOLDER)) {
            reporter.message("Removed a stop file that was left from before");
        }
    }

    /** Records the settings, now that the environments have accepted them, and what those say of themselves. */
    void recordStart(Map<String, Object> diagnostics) throws IOException {
        manifest.describeEnvironment(diagnostics);
        manifest.write(RunState.RUNNING);
        folder.writeSettings(settingsYaml);
    }

    /** Adds what the reports need to go on without a gap to a resume state. */
    void save(Checkpoint state) {
        state.put(SAVED_REPORTS, reporter.state());
    }

    void end(RunState state) throws IOException {
        reporter.finish(state);
        manifest.write(state);
    }

    /** Ends the run as failed. A failure to record that is added to {@code cause} as suppressed. */
    void fail(Throwable cause, long step) {
        reporter.message("The run failed at step " + step + ": " + Failures.describe(cause));
        Failures.closeAfter(cause, () -> end(RunState.FAILED));
    }

    Reporter reporter() {
        return reporter;
    }

    RunFolder folder() {
        return folder;
    }

    /** What a checkpoint of this run says about itself. */
    CheckpointHeader checkpointHeader(RunProgress progress) {
        return new CheckpointHeader(runId, progress.steps(), progress.updates(), settingsYaml);
    }

    @Override
    public void close() {
        reporter.close();
    }
}
