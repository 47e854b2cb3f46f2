package dev.canter.apps;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.common.validation.Problems;
import dev.canter.env.conformance.ConformanceReport;
import dev.canter.env.conformance.Finding;
import dev.canter.env.conformance.Verdict;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.run.EnvironmentCheck;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Checks that an environment keeps the contract that trainers rely on.",
        footer = {"", "Example: canter check example.Battery --classpath target/classes"})
final class CheckCommand extends ClasspathCommand {
    @Parameters(
            index = "0",
            paramLabel = "<environment | preset | file.yaml>",
            description = "An environment's name or class, or settings that name one.")
    private String base = "";

    @Parameters(index = "1..*", paramLabel = "key=value", description = "Its env.* settings, and the seed.")
    private List<String> overrides = new ArrayList<>();

    @Option(names = "--only", split = ",", paramLabel = "N", description = "The statements to check; by default all.")
    private List<Integer> only = new ArrayList<>();

    @Option(names = "--steps", paramLabel = "N", description = "The length of the longest runs (300).")
    private int steps = 300;

    @Option(names = "--seconds", paramLabel = "S", description = "The time budget of the whole check (300).")
    private double seconds = 300;

    @Option(names = "--patience", paramLabel = "S", description = "The seconds after which a call counts as hung (60).")
    private double patience = 60;

    @Option(names = "--json", description = "Prints one JSON object.")
    private boolean json;

    @Override
    int run() {
        new Problems()
                .positive("--seconds", seconds)
                .positive("--patience", patience)
                .throwIfAny();
        ConformanceReport report = EnvironmentCheck.of(settings())
                .only(only.stream().mapToInt(number -> number).toArray())
                .steps(steps)
                .timeBudget(Duration.ofNanos((long) (seconds * 1e9)))
                .patience(Duration.ofNanos((long) (patience * 1e9)))
                .onFinding(CheckCommand::showProgress)
                .check();
        StandardOutput.results().println(json ? toJson(report) : report);
        return report.passed() ? Main.DONE : Main.FAILED;
    }

    private Settings settings() {
        boolean isSettings = BundledSettings.PRESETS.names().contains(base)
                || base.contains("=")
                || base.matches(".*(/.*|\\.ya?ml)")
                || Files.isRegularFile(Path.of(base));
        if (isSettings) return SettingsArguments.read(base, overrides);
        return Settings.empty().with("the command line", Map.of("env.id", base)).withOverrides(overrides);
    }

    private static void showProgress(Finding finding) {
        if (finding.verdict() == Verdict.FAILED) {
            System.err.println("Statement " + finding.number() + " failed; checking the rest");
        }
    }

    private static String toJson(ConformanceReport report) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("environment", report.environment())
                .put("seed", report.seed())
                .put("passed", report.passed());
        ArrayNode statements = json.putArray("statements");
        for (Finding finding : report.findings()) {
            ObjectNode entry = statements
                    .addObject()
                    .put("number", finding.number())
                    .put("title", finding.statement().title())
                    .put("text", finding.statement().text())
                    .put("verdict", finding.verdict().name().toLowerCase(Locale.ROOT))
                    .put("detail", finding.detail());
            if (finding.verdict() == Verdict.FAILED) {
                entry.put("expected", finding.expected()).put("fix", finding.fix());
            }
        }
        return json.toString();
    }
}
