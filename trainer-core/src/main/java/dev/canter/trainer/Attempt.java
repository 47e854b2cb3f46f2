package dev.canter.trainer;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Failures;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.FolderLock;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.folder.SlurmJobFolder;
import dev.canter.trainer.ranks.BufferedRecorder;
import dev.canter.trainer.ranks.Follower;
import dev.canter.trainer.ranks.LostRankWatchdog;
import dev.canter.trainer.ranks.RankCommand;
import dev.canter.trainer.ranks.RankConnection;
import dev.canter.trainer.ranks.RankLauncher;
import dev.canter.trainer.ranks.StartupBarrier;
import dev.canter.trainer.run.InstalledSchema;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.SlowStartNotice;
import dev.canter.trainer.run.SlurmRequeue;
import dev.canter.trainer.run.StopRequest;
import dev.canter.trainer.run.StopSignals;
import dev.canter.trainer.watch.SimulatorWatch;
import dev.canter.trainer.workers.Workers;
import dev.canter.transport.ranks.LaunchException;
import dev.canter.transport.ranks.RankFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One start of a run in this process, from meeting the other ranks to leaving them. */
final class Attempt {
    private final TrainingOptions options;
    private final StopRequest stop;
    private final StopSignals signals;
    private final SimulatorWatch watch;
    private final List<AutoCloseable> resources = new ArrayList<>();

    private Attempt(TrainingOptions options, StopRequest stop, StopSignals signals, SimulatorWatch watch) {
        this.options = options;
        this.stop = stop;
        this.signals = signals;
        this.watch = watch;
    }

    static TrainingResult run(TrainingOptions options, StopRequest stop) {
        try (StopSignals signals = new StopSignals(stop);
                SimulatorWatch watch = SimulatorWatch.open(line -> options.say("Warning: " + line))) {
            if (options.handlesSignals()) signals.install();
            stop.holdInterrupt();
            TrainingResult result = new Attempt(options, stop, signals, watch).runInTeam();
            if (result.rank() > 0 || !result.requeued()) return result;
            boolean requeued = SlurmRequeue.after(stop.cause().orElseThrow(), options::say);
            return requeued ? result : result.notRequeued();
        } finally {
            stop.restoreInterrupt();
        }
    }

    private TrainingResult runInTeam() {
        RankLauncher muster = options.muster().get();
        // A requeued job must find its folder again, though a token has been renewed.
        Settings experiment = options.runFolder() == null
                ? Config.hideSecrets(options.settings(), new InstalledSchema(options.catalog()))
                : options.settings();
        RunFolder folder = RunFolder.choose(experiment, options.runFolder(), muster.attempt());
        try (Resources _ = () -> SlurmJobFolder.removeIfUnused(folder.path());
                RankConnection team = assemble(muster, folder);
                LostRankWatchdog watchdog = new LostRankWatchdog();
                Resources _ = () -> Failures.closeAll(resources)) {
            if (options.handlesSignals()) watchdog.guard(team, watch::fail);
            try {
                // Launched ranks hear each other's heartbeats through the folder that each has chosen for itself.
                if (muster.attempt().isPresent()) {
                    StartupBarrier.requireSame(
                            team,
                            Map.of("the run folder", folder.path().normalize().toString()));
                }
                TrainingResult result = team.leads() ? lead(team, folder) : follow(team);
                watchdog.standDown();
                return result;
            } catch (StartupBarrier.Refusal e) {
                throw RankException.of(e);
            } catch (RankFailure e) {
                team.abort(e);
                throw RankException.of(e, team.leads());
            } catch (RuntimeException | Error e) {
                team.abort(e);
                throw e;
            }
        }
    }

    private RankConnection assemble(RankLauncher muster, RunFolder folder) {
        try {
            return muster.assemble(options.settings(), folder);
        } catch (LaunchException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        } catch (RankFailure e) {
            throw RankException.of(e, true);
        }
    }

    private TrainingResult lead(RankConnection team, RunFolder folder) {
        var notice = new SlowStartNotice(options::say);
        resources.add(notice);
        Briefing briefing = Briefing.give(options, folder, team, resources);
        if (briefing.complete()) {
            FinishedRun.lines(briefing.plan()).forEach(options::say);
            return result(FinishedRun.end(briefing.plan()), team, briefing);
        }
        Session session = Session.open(options, briefing, team, stop, notice, resources);
        signals.tell(session.reporter()::message);
        watch.tell(session.reporter()::warning);
        RankCommand.End end = new TrainingLoop(session, options, stop).run();
        session.leader().end(end);
        return result(end, team, briefing);
    }

    private TrainingResult follow(RankConnection team) {
        Briefing briefing = Briefing.take(options, team);
        RunPlan plan = briefing.plan();
        if (briefing.complete()) return result(FinishedRun.end(plan), team, briefing);
        resources.add(FolderLock.guard(briefing.folder().path()));
        Learner learner = Learner.build(plan, team, resources);
        Workers workers = Rank.startWorkers(plan, briefing.folder().workerLogs(team.rank()), resources);
        var notebook = new BufferedRecorder();
        var rank = new Rank(plan, team, learner, workers, notebook, resources);
        return result(new Follower(team, rank, learner.progress(), notebook, stop).follow(), team, briefing);
    }

    private TrainingResult result(RankCommand.End end, RankConnection team, Briefing briefing) {
        Settings secrets = briefing.plan().common().secretSettings();
        return new TrainingResult(end, team.rank(), briefing.folder(), options.environment(), secrets);
    }

    /** Closes without a checked exception. */
    private interface Resources extends AutoCloseable {
        @Override
        void close();
    }
}
