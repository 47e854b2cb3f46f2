package dev.canter.trainer.yaml;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.canter.common.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/**
 * Reads YAML into a flat map with dotted keys. Scalars stay text, since only the type of the setting decides whether
 * {@code no} is a boolean or a string.
 */
public final class YamlReader {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_KEYS = 10_000;
    private static final int MAX_KEY_LENGTH = 1000;

    /** SnakeYAML's time grows with the square of a line's length. */
    private static final int MAX_LINE_LENGTH = 250_000;

    private static final Pattern PLAIN_TAG = Pattern.compile("tag:yaml.org,2002:(str|int|float|bool|null|seq|map)");
    private static final YAMLFactory FACTORY = factory();

    private final String origin;
    private final YAMLParser parser;
    private final boolean keepsMappings;

    private YamlReader(String origin, YAMLParser parser, boolean keepsMappings) {
        this.keepsMappings = keepsMappings;
        this.origin = origin;
        this.parser = parser;
    }

    /** {@code origin} is what messages call the text. Throws {@link BadInputException} if it cannot be read. */
    public static Map<String, SourcedValue> read(String origin, String yaml) {
        return read(origin, yaml, false);
    }

    /** With {@code keepsMappings}, a mapping within a list becomes a map. Otherwise only its keys are kept. */
    @SuppressWarnings("UnusedException")
    static Map<String, SourcedValue> read(String origin, String yaml, boolean keepsMappings) {
        SettingsFile.requireSize(origin, yaml.length());
        requireShortLines(origin, yaml);
        try (YAMLParser parser = FACTORY.createParser(yaml)) {
            return new YamlReader(origin, parser, keepsMappings).readDocuments(yaml);
        } catch (IOException e) {
            // The cause is left out, because it quotes the line, which may hold a secret.
            throw new BadInputException(origin + describe(e, yaml) + noBreakSpaceHint(yaml));
        }
    }

    private Map<String, SourcedValue> readDocuments(String yaml) throws IOException {
        var values = new LinkedHashMap<String, SourcedValue>();
        while (next() != null) {
            if (parser.hasToken(JsonToken.VALUE_NULL)) continue;
            if (!values.isEmpty()) {
                throw errorHere("a second document starts here. Remove the --- before it, or split the file");
            }
            if (!parser.hasToken(JsonToken.START_OBJECT)) {
                throw errorHere("expected settings as `key: value`, with a space after the colon, as in `seed: 2`"
                        + noBreakSpaceHint(yaml));
            }
            readMapping("", 1, values);
        }
        return values;
    }

    /** Returns whether the mapping has any key. */
    private boolean readMapping(String prefix, int depth, Map<String, SourcedValue> values) throws IOException {
        requireDepth(depth);
        boolean any = false;
        while (next() == JsonToken.FIELD_NAME) {
            any = true;
            String key = prefix + parser.currentName();
            String where = location();
            if (key.length() > MAX_KEY_LENGTH) throw errorHere("a key is over " + MAX_KEY_LENGTH + " characters long");
            if (values.size() == MAX_KEYS) {
                throw errorHere("more than " + MAX_KEYS + " keys. Check that it is the right file");
            }
            boolean isMapping = next() == JsonToken.START_OBJECT;
            if (isMapping && readMapping(key + ".", depth + 1, values)) continue;
            SourcedValue earlier = values.put(key, new SourcedValue(isMapping ? null : readValue(depth + 1), where));
            if (earlier != null) {
                throw new BadInputException(
                        where + ": " + key + " is already set (" + earlier.origin() + "). Remove one of them");
            }
        }
        return any;
    }

    private @Nullable Object readValue(int depth) throws IOException {
        if (parser.hasToken(JsonToken.VALUE_NULL)) return null;
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            var mapping = new LinkedHashMap<String, SourcedValue>();
            readMapping("", depth, mapping);
            // No setting accepts a mapping in a list, so this only ends up in an error message, which needs no values.
            if (!keepsMappings) return List.copyOf(mapping.keySet());
            var plain = new LinkedHashMap<String, @Nullable Object>();
            mapping.forEach((key, given) -> plain.put(key, given.value()));
            return plain;
        }
        if (!parser.hasToken(JsonToken.START_ARRAY)) return parser.getText();
        requireDepth(depth);
        var items = new ArrayList<@Nullable Object>();
        while (next() != JsonToken.END_ARRAY) items.add(readValue(depth + 1));
        return items;
    }

    private @Nullable JsonToken next() throws IOException {
        JsonToken token = parser.nextToken();
        // The parser would return an alias's name, or a tag's argument, as if it were the value. The messages quote
        // neither, since the text may be a password that starts with * or !.
        if (parser.isCurrentAlias()) {
            throw errorHere("aliases (*name) are not supported. Write the value out, or put text in quotes");
        }
        String tag = token == null ? null : parser.getTypeId();
        if (tag != null && !PLAIN_TAG.matcher(tag).matches()) {
            throw errorHere("tags (!name) are not supported. Write the value out, or put text in quotes");
        }
        return token;
    }

    private void requireDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw errorHere("nested " + depth + " levels deep, but the limit is " + MAX_DEPTH + ". Use dotted keys");
        }
    }

    private BadInputException errorHere(String problem) {
        return new BadInputException(location() + ": " + problem);
    }

    private String location() {
        return origin + ", line " + parser.currentTokenLocation().getLineNr();
    }

    private static void requireShortLines(String origin, String yaml) {
        int number = 0;
        for (var lines = yaml.lines().iterator(); lines.hasNext(); ) {
            int length = lines.next().length();
            number++;
            if (length > MAX_LINE_LENGTH) {
                throw new BadInputException(origin + ", line " + number + ": " + length
                        + " characters, but a line may have at most " + MAX_LINE_LENGTH + ". Break it up");
            }
        }
    }

    private static String describe(IOException failure, String yaml) {
        if (failure.getCause() instanceof MarkedYAMLException syntax && syntax.getProblemMark() != null) {
            var at = syntax.getProblemMark();
            var start = syntax.getContextMark();
            String context = start == null || start.getLine() == at.getLine()
                    ? ""
                    : ", " + syntax.getContext() + " from line " + (start.getLine() + 1);
            String fix = syntax.getProblem().contains("TAB")
                    ? "a tab, which YAML does not allow here. Use spaces"
                    : "not valid YAML: " + syntax.getProblem() + context + ". Check indentation, brackets and quotes";
            return ", line " + (at.getLine() + 1) + ", column " + (at.getColumn() + 1) + ": " + fix;
        }
        if (failure.getCause() instanceof ReaderException control) {
            long line = lineOf(yaml, yaml.indexOf(control.getCodePoint()));
            return String.format(
                    Locale.ROOT,
                    ", line %d: YAML does not allow the character U+%04X. Remove it",
                    line,
                    control.getCodePoint());
        }
        if (failure instanceof JsonProcessingException other && other.getLocation() != null) {
            return ", line " + other.getLocation().getLineNr() + ": expected a plain `key: value` here";
        }
        return " is not valid YAML: " + failure.getMessage();
    }

    /** Text that was copied from a web page often has no-break spaces, which editors show as ordinary ones. */
    private static String noBreakSpaceHint(String yaml) {
        int at = yaml.indexOf('\u00a0');
        return at < 0
                ? ""
                : ". Line " + lineOf(yaml, at) + " has a no-break space, which YAML does not take for a space";
    }

    private static long lineOf(String yaml, int index) {
        return yaml.substring(0, index + 1).lines().count();
    }

    private static YAMLFactory factory() {
        var limits = new LoaderOptions();
        limits.setCodePointLimit(SettingsFile.MAX_BYTES);
        return YAMLFactory.builder()
                .loaderOptions(limits)
                .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
                .build();
    }
}
