package dev.canter.env.secrets;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds credentials within text by their form: in URLs, connection strings, JVM options, headers and JSON. Each method
 * returns the positions of their characters.
 */
public final class Credentials {
    /** Every pattern below needs one of these, so that most text is cleared after one search. */
    private static final Pattern ANY_HINT = Pattern.compile("[:=_-]|(?i:bearer)|Basic|AKIA|eyJ");

    /** Credentials that are recognised without a name. Each pattern has the credential as its first group. */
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
            // Unlike an ordinary word after "Basic", Base64 has a digit, an = or a capital after a small letter.
            Pattern.compile("^Basic ++((?=\\S*(?:[\\d=]|[a-z][A-Z]))[A-Za-z\\d+/=]{8,})$"),
            Pattern.compile("(?i)authorization: *+([^\"'\\r\\n]++)"),
            Pattern.compile("-----BEGIN [A-Z ]*PRIVATE KEY-----\\s*+([\\w+/=\\s]++)"),
            // The prefixes of GitHub, GitLab, Slack, OpenAI, Hugging Face, AWS and JSON web tokens.
            Pattern.compile(
                    "\\b((?:gh[pousr]_|github_pat_|glpat-|xox[abp]-|sk-|hf_|AKIA|eyJ)(?=[\\w.-]*[A-Z])[\\w.-]{16,})"));

    private static final String NAME = "(?<![\\w.-])([\\w.-]++)";

    /** A name before a value in a setting: {@code name=}, {@code "name": }, {@code Header: } or {@code --option }. */
    private static final Pattern SETTING_NAME =
            Pattern.compile(NAME + "(?: *+= *+|[\"']?: ++|[\"']:|(?<=--[\\w-]{1,40}) ++)");

    /** A name before a value in a message. No space may follow it, or "bad token: expected a digit" would match. */
    private static final Pattern MESSAGE_NAME = Pattern.compile(NAME + "(?:[=:]|[\"']: *+)");

    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'|\\{([^}]*+)}(?!})");

    /** The start of the next name. A value ends only there, since a password may contain any separator. */
    private static final String NEXT_NAME = "[&;, ] ?[\\w.-]++=|; ?\\w++ [\\w ]++=";

    private static final Pattern SETTING_END = Pattern.compile(NEXT_NAME + "| --?\\w|;?$");
    private static final Pattern MESSAGE_END = Pattern.compile(NEXT_NAME + "|[\"'.,;:)\\]]{0,3}(?:\\s|$)");
    private static final Pattern TEXT_END = Pattern.compile("$");

    /** Names that mean a credential in a URL's query, though they are too common elsewhere. */
    private static final Pattern QUERY_NAME = Pattern.compile("(?i)[?&](key|auth|sig|[\\w-]*signature|appid)");

    private Credentials() {}

    /** Finds credentials in the value of a setting, where they may contain spaces. */
    public static BitSet inSetting(String value) {
        return find(value, SETTING_NAME, SETTING_END);
    }

    /** Finds credentials in a message or a line of a log, where they end at a space. */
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
        // VALUE and ... are no secrets: Canter's own messages say "add env.api_token=VALUE".
        if (!value.matches("VALUE|\\.*") && SecretNames.isSecret(name, value)) found.set(from, to);
    }
}
