package dev.canter.reporting.page;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.reporting.files.Json;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An HTML file that needs nothing else, with the curves, timings, settings and videos of runs. Runs that differ only in
 * their seeds are drawn as one curve with a 95% confidence band.
 */
public final class ReportPage {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{([\\w./-]+)}}");

    /** The start of {@code page.html}, in this release and all earlier ones. */
    public static final Replaceable EARLIER_PAGE =
            Replaceable.startingWith("<!doctype html>.*media-src data:\">\\s*<title>Canter</title>");

    private final String title;
    private final List<ShownRun> runs = new ArrayList<>();

    public ReportPage(String title) {
        this.title = title;
    }

    /** Adds a run, whose settings are given by full key. */
    public ReportPage add(String name, Path runFolder, Map<String, Object> settings) {
        runs.add(new ShownRun(name, runFolder, settings, new MetricsHistory(runFolder.resolve(RunFiles.METRICS))));
        return this;
    }

    /** Writes the runs as they stand now, all at once. It replaces an earlier page, but no other file. */
    public void writeTo(Path file) throws IOException {
        write(file, false);
    }

    /** The same, as a page that a browser reloads every few seconds. */
    public void writeLiveTo(Path file) throws IOException {
        write(file, true);
    }

    private void write(Path file, boolean live) throws IOException {
        for (ShownRun run : runs) run.history().catchUp();
        String template = resource("page.html");
        var page = new StringBuilder();
        int done = 0;
        for (Matcher place = PLACEHOLDER.matcher(template); place.find(); done = place.end()) {
            page.append(template, done, place.start());
            page.append(place.group(1).equals("data") ? data(live) : resource(place.group(1)));
        }
        page.append(template, done, template.length());
        OutputFiles.write(file, EARLIER_PAGE, OutputFiles.Content.of(page.toString()));
    }

    /** With no {@code <} in it, nothing that a user has named can end its script element. */
    private String data(boolean live) throws IOException {
        var text = new StringWriter();
        try (JsonGenerator json = Json.FACTORY.createGenerator(text)) {
            new PageData(json.setHighestNonEscapedChar(127)).write(title, runs, live);
        }
        return text.toString().replace("<", "\\u003c");
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = ReportPage.class.getResourceAsStream(name)) {
            if (in == null) throw new IOException(name + " is missing from Canter's jar; build it with Maven");
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
