package dev.canter.common.internal;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds credentials within text by their form: in URLs, connection strings, JVM options, headers and JSON. Each method
 * returns the positions of their characters.
 */
public final class Credentials {
    /** Every form needs one of these, so most values are done with after one search. */
    private static final Pattern ANY_HINT = Pattern.compile("[:=_-]|(?i:bearer)|Basic|AKIA|eyJ");

    /** Each has the credential as its first group. */
    private static final List<Pattern> FORMS = List.of(
            // user:password@ in a URL, up to the last @ before the path.
            Pattern.compile("://([^\\s:/?#;\"\\[]*+:(?!\\d+;)[^\\s/?#\"]*)@"),
            // The same with a password that holds an unescaped / ? or #. Digits after the colon are a port.
            Pattern.compile("://([^\\s:/?#;@\"\\[]*+:(?!\\d+[/?#;,])[^\\s=:\"]{0,200}={0,2})@"),
            // A token in place of the user. Other schemes have plain user names there, as in ssh://git@.
            Pattern.compile("(?i)(?:https?|wss?|nats)://([^\\s:/?#@\"]++)@"),
            Pattern.compile("(?i)jdbc:oracle:\\w+:([^\\s/@:]++/\\S{1,200})@"),
            // user:password@host with no scheme.
            Pattern.compile("(?<![^\\s=\"'])(?!mailto:|jdbc:)([\\w.-]++:[^\\s/]{1,200})"
                    + "@(?:tcp\\(|[\\w-]++\\.\\w|[\\w-]++:\\d{2,5}\\b)"),
            Pattern.compile("(?i:bearer) ++((?=\\S*[\\d_.-]\\w)[\\w.~+/=-]{8,})"),
            // Base64 has a digit, a padding or a capital after a small letter, which the next word of a sentence has
            // not.
            Pattern.compile("^Basic ++((?=\\S*(?:[\\d=]|[a-z][A-Z]))[A-Za-z\\d+/=]{8,})$"),
            Pattern.compile("(?i)authorization: *+([^\"'\\r\\n]++)"),
            Pattern.compile("-----BEGIN [A-Z ]*PRIVATE KEY-----\\s*+([\\w+/=\\s]++)"),
            // The prefixes of GitHub, GitLab, Slack, OpenAI, Hugging Face, AWS and JSON web tokens.
            Pattern.compile(
                    "\\b((?:gh[pousr]_|github_pat_|glpat-|xox[abp]-|sk-|hf_|AKIA|eyJ)(?=[\\w.-]*[A-Z])[\\w.-]{16,})"));

    private static final String NAME = "(?<![\\w.-])([\\w.-]++)";

    /** In a setting: {@code name=}, {@code name = }, {@code "name": }, {@code Header: } and {@code --option }. */
    private static final Pattern SETTING_NAME =
            Pattern.compile(NAME + "(?: *+= *+|[\"']?: ++|[\"']:|(?<=--[\\w-]{1,40}) ++)");

    /** Sentences have spaces after a name, as in "bad token: expected a digit", so these forms have none. */
    private static final Pattern MESSAGE_NAME = Pattern.compile(NAME + "(?:[=:]|[\"']: *+)");

    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'|\\{([^}]*+)}(?!})");

    /** A password may hold any separator, so it ends only where the next name begins. */
    private static final String NEXT_NAME = "[&;, ] ?[\\w.-]++=|; ?\\w++ [\\w ]++=";

    private static final Pattern SETTING_END = Pattern.compile(NEXT_NAME + "| --?\\w|;?$");
    private static final Pattern MESSAGE_END = Pattern.compile(NEXT_NAME + "|[\"'.,;:)\\]]{0,3}(?:\\s|$)");
    private static final Pattern TEXT_END = Pattern.compile("$");

    /** Too common as the names of settings, but credentials in a URL's query. */
    private static final Pattern QUERY_NAME = Pattern.compile("(?i)[?&](key|auth|sig|[\\w-]*signature|appid)");

    private Credentials() {}

    /** In the value of a setting, where a credential may hold spaces. */
    public static BitSet inSetting(String value) {
        return find(value, SETTING_NAME, SETTING_END);
    }

    /** In a message or a line of a log, where a credential ends at a space. */
    static BitSet inMessage(String text) {
        return find(text, MESSAGE_NAME, MESSAGE_END);
    }

    private static BitSet find(String text, Pattern names, Pattern end) {
        var found = new BitSet();
        if (!ANY_HINT.matcher(text).find()) return found;
        for (Pattern form : FORMS) {
            form.matcher(text).results().forEach(match -> found.set(match.start(1), match.end(1)));
        }
        // All that follows the = of a single JVM option is its value.
        boolean isOption = text.matches("-\\S*+");
        for (Matcher name = names.matcher(text); name.find(); ) {
            boolean inQuery = name.start() > 0
                    && QUERY_NAME
                            .matcher(text)
                            .region(name.start() - 1, name.end(1))
                            .matches();
            String key = inQuery ? "token" : name.group(1).replaceFirst("^-D", "");
            if (found.get(name.start()) || !SecretNames.mayNameSecret(key)) continue;
            addValue(text, key, name.end(), isOption && name.start() == 0 ? TEXT_END : end, found);
        }
        return found;
    }

    private static void addValue(String text, String name, int start, Pattern end, BitSet found) {
        Matcher quoted = QUOTED.matcher(text).region(start, text.length());
        Matcher next = end.matcher(text);
        boolean isQuoted = quoted.lookingAt();
        int from = isQuoted ? start + 1 : start;
        int to = isQuoted ? quoted.end() - 1 : next.find(start) ? next.start() : text.length();
        String value = text.substring(from, to);
        // Canter's messages say "add env.api_token=VALUE".
        if (!value.matches("VALUE|\\.*") && SecretNames.isSecret(name, value)) found.set(from, to);
    }
}
