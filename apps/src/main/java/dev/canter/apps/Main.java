package dev.canter.apps;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Redactor;
import dev.canter.env.EnvException;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.learning.DivergenceException;
import dev.canter.trainer.RankException;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.run.Installation;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.OptionalInt;
import java.util.ServiceConfigurationError;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. It parses the command line, and turns each kind of failure into its message and exit status. */
@Command(
        name = "canter",
        description = "Trains reinforcement-learning policies on the JVM.",
        footer = {
            "",
            "Examples:",
            "  canter train cartpole --run-dir runs/pole",
            "  canter eval runs/pole",
            "  canter train pendulum rl.ppo.lr=3e-4 --seeds 1,2,3",
            "  canter help train"
        },
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        subcommands = {
            TrainCommand.class,
            EvalCommand.class,
            PlayCommand.class,
            ExportCommand.class,
            ReplayCommand.class,
            StatusCommand.class,
            ReportCommand.class,
            CheckCommand.class,
            EpisodesCommand.class,
            HabitatCommand.class,
            ConfigCommand.class,
            ListCommand.class,
            DoctorCommand.class,
            SetupCommand.class,
            BenchCommand.class,
            CompletionCommand.class,
            HelpCommand.class
        })
public final class Main {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;

    /** After a signal, the status is this plus the number of the signal. */
    private static final int SIGNALLED = 128;

    private Main() {}

    public static void main(String[] arguments) {
        StarterWatch.start();
        System.setErr(RedactingStream.around(System.err));
        ExitGuard guard = ExitGuard.install();
        String command = arguments.length == 0 ? "" : HabitatCommand.prependNameIfImplied(arguments)[0];
        if (command.equals("train") || command.equals("habitat")) {
            // The JIT compiles the kernels while the settings are read and the environments start.
            Thread.ofPlatform().name("canter-warm-up").daemon().start(Kernels::warmUp);
        }
        StandardOutput.redirectJava();
        // Training prints no results to protect, so it skips the time that linking native calls takes.
        if (!command.equals("train")) StandardOutput.redirectNative();
        guard.exit(run(arguments));
    }

    static int run(String... arguments) {
        try {
            int status = execute(arguments);
            if (status != DONE || !StandardOutput.results().checkError()) return status;
            System.err.println("canter: standard output could not be written, so it is incomplete");
            return FAILED;
        } catch (ServiceConfigurationError e) {
            System.err.println("canter: an extension cannot be loaded: " + e.getMessage()
                    + (e.getCause() == null ? "" : " (" + e.getCause() + ")")
                    + "; check its entry in META-INF/services, and that --classpath has all it needs");
            return BAD_INPUT;
        }
    }

    static int statusAfter(OptionalInt signal) {
        return signal.isPresent() ? SIGNALLED + signal.getAsInt() : DONE;
    }

    /** A requeued job exits with 0, as SLURM will start it again. */
    static int statusAfter(TrainingResult result) {
        return result.requeued() ? DONE : statusAfter(result.signal());
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main());
    }

    private static int execute(String... arguments) {
        return commandLine()
                .setOut(new PrintWriter(StandardOutput.results(), true, StandardCharsets.UTF_8))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, _) -> explainUsage(e))
                .setExecutionExceptionHandler((e, _, _) -> explainFailure(e))
                .execute(HabitatCommand.prependNameIfImplied(arguments));
    }

    private static int explainUsage(ParameterException e) {
        CommandLine command = e.getCommandLine();
        PrintWriter err = command.getErr();
        err.println(Redactor.redact("canter: " + e.getMessage()));
        if (!UnmatchedArgumentException.printSuggestions(e, err)) command.usage(err);
        return BAD_INPUT;
    }

    private static int explainFailure(Exception failure) {
        // Another rank has already printed the cause.
        if (failure instanceof RankException rank && rank.isEcho()) {
            return rank.reason() == RankException.Reason.REFUSED ? BAD_INPUT : FAILED;
        }
        System.err.println("canter: " + Failures.describe(failure));
        switch (failure) {
            case BadInputException _ -> {
                return BAD_INPUT;
            }
            case EnvException _ -> {
                if (failure.getCause() != null) failure.getCause().printStackTrace();
            }
            case DivergenceException _, RankException _, UncheckedIOException _ -> {}
            default -> failure.printStackTrace();
        }
        return FAILED;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Canter " + Installation.version()};
        }
    }
}
