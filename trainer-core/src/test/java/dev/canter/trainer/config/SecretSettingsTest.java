package dev.canter.trainer.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.config.Setting;
import dev.canter.trainer.run.ResumedConfig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretSettingsTest {
    record Login(
            @Setting("guest") String user, @Setting("0") int pin) {}

    record Feed(@Setting("made-up-default") String token) {}

    record Market(
            @Setting(value = Setting.REQUIRED, fixed = true) String apiToken,
            @Setting(value = "", fixed = true) String database,
            @Setting(value = "", secret = true) String account,
            @Setting(value = Setting.NESTED, secret = true) Login login,
            @Setting(Setting.NESTED) Map<String, Feed> feeds,
            @Setting("made-up-fallback") String password,
            @Setting(value = "", path = true) String credentials,
            @Setting("north") String desk,
            @Setting("256") int maxTokens) {
        Market {
            if (apiToken.contains("<") || account.contains("wrong")) {
                throw new IllegalArgumentException("no access for " + account);
            }
        }
    }

    private static final String TOKEN = "env.api_token=made-up-7101";
    private static final String DATABASE = "env.database=jdbc:h2://db.invalid/shop?password=made-up-7102";

    private static Settings given(String... overrides) {
        return Settings.empty().withOverrides(List.of(overrides));
    }

    private static Config market(String... overrides) {
        return ExampleSchema.resolve(given("env.id=market", TOKEN).and(given(overrides)));
    }

    private static ResumedConfig resume(String saved, String... overrides) {
        return ResumedConfig.resolve(saved, List.of(), given(overrides), ExampleSchema.INSTANCE);
    }

    @Test
    void onlyTheRecordsHoldTheSecrets() {
        Config config = market(
                DATABASE,
                "env.account=made-up-7103",
                "env.login.pin=710400",
                "env.feeds.north.token=made-up-7105",
                "env.worker_java_options=[-Xss8m, -Dpassword=made-up-7106]",
                "env.credentials=/run/login.json",
                "env.max_tokens=512");

        assertThat(config.section(Market.class).apiToken()).isEqualTo("made-up-7101");
        assertThat(config.toYaml() + config + config.values()).doesNotContain("made-up", "710400");
        assertThat(config.values())
                .containsEntry("env.database", "jdbc:h2://db.invalid/shop?password=<secret>")
                .containsEntry("env.worker_java_options", List.of("-Xss8m", "-Dpassword=<secret>"))
                .containsEntry("env.credentials", "/run/login.json")
                .containsEntry("env.max_tokens", 512);
    }

    @Test
    void anyKeyOrSectionCanBeMarkedAndALaterLayerAddsToTheMarks() {
        Config config = ExampleSchema.resolve(given("env.id=market", TOKEN, "secret_keys=[env.desk]", "env.desk=south")
                .and(given("secret_keys=wb", "wb.entity=made-up-7107")));

        assertThat(config.values()).containsEntry("env.desk", "<secret>").containsEntry("wb.entity", "<secret>");
        assertThat(resume(config.toYaml(), TOKEN, "secret_keys=[]", "env.desk=west", "wb.entity=made-up-7107"))
                .satisfies(resumed -> assertThat(resumed.config().toYaml()).isEqualTo(config.toYaml()));
    }

    @Test
    void aMisspeltMarkIsRefused() {
        assertThatThrownBy(() -> market("secret_keys=env.dsek"))
                .hasMessageContainingAll("secret_keys names env.dsek", "Did you mean env.desk");
    }

    @Test
    void secretsThatAreGivenAgainOrRotatedAreNoChange() {
        Config first = market(DATABASE, "env.login.pin=710400");

        assertThat(resume(first.toYaml(), TOKEN, DATABASE, "env.login.pin=710400"))
                .isEqualTo(new ResumedConfig(first, List.of()));
        var rotated = resume(first.toYaml(), TOKEN + "b", DATABASE + "b", "env.login.pin=710401");
        assertThat(rotated.changes()).isEmpty();
        assertThat(rotated.config().section(Market.class).database()).endsWith("made-up-7102b");
        assertThat(rotated.config().values()).isEqualTo(first.values());
    }

    @Test
    void givenSettingsCanNameAnExperimentWithoutTheirSecrets() {
        Settings hidden = Config.hideSecrets(
                given("env.id=market", TOKEN, DATABASE, "env.account=made-up-7103", "env.desk=south"),
                ExampleSchema.INSTANCE);

        assertThat(hidden.keys().stream().map(key -> hidden.text(key).orElseThrow()))
                .containsExactly(
                        "<secret>", "<secret>", "jdbc:h2://db.invalid/shop?password=<secret>", "south", "market");
    }

    @Test
    void theRestOfAUrlStillCountsAsAChange() {
        assertThatThrownBy(() -> resume(market(DATABASE).toYaml(), TOKEN, DATABASE.replace("shop", "bank")))
                .hasMessageContainingAll("shop?password=<secret>", "bank?password=<secret>", "does not fit");
    }

    @Test
    void missingSecretsAreNamedTogetherAndNoRecordSeesAPlaceholder() {
        String saved = market(DATABASE).toYaml();

        for (Runnable start : List.<Runnable>of(
                () -> resume(saved),
                () -> ExampleSchema.resolve(Settings.empty().withYaml("config.yaml", saved)))) {
            assertThatThrownBy(start::run)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("2 problems", "again, as env.api_token=VALUE", "as env.database=VALUE");
        }
    }

    @Test
    void aSecretAtItsDefaultIsNeitherStoredNorAskedFor() {
        Config first = market();

        assertThat(first.toYaml()).doesNotContain("made-up", "guest");
        assertThat(resume(first.toYaml(), TOKEN).config()).isEqualTo(first);
    }

    @Test
    void theSecretOfAPresetIsTakenAgain() {
        Settings preset = Settings.empty().withPreset("market", "env.id: market\nenv.api_token: made-up-7101");
        Config first = ExampleSchema.resolve(preset);

        assertThat(ResumedConfig.resolve(first.toYaml(), List.of("market"), preset, ExampleSchema.INSTANCE))
                .isEqualTo(new ResumedConfig(first, List.of()));
    }

    @Test
    void savedSettingsThatHoldSecretsResumeAndAreThenStoredWithout() {
        String saved = "env: {id: market, api_token: made-up-7101, account: made-up-7103}";

        assertThat(resume(saved).config().section(Market.class).apiToken()).isEqualTo("made-up-7101");
        assertThat(resume(saved).config().toYaml()).doesNotContain("made-up");
        assertThat(resume(saved, TOKEN + "b").changes()).isEmpty();
    }

    @Test
    void refusalsDoNotQuoteASecret() {
        for (Runnable mistake : List.<Runnable>of(
                () -> market("env.account=made-up-wrong"),
                () -> market("env.login.pin=made-up-" + "7108".repeat(30)),
                () -> market("env.worker_java_options=password=made-up-7109"),
                () -> given("env.password=two", "made-up-7110"),
                () -> given("env.password", "=", "made-up-7111"),
                () -> given("env.password:made-up-7112"),
                () -> ExampleSchema.resolve(ExampleSchema.paddock().withYaml("a", "env: {password:made-up-7113}")),
                () -> Settings.empty().withYaml("a", "env.pin: *made-up-7114"),
                () -> Settings.empty().withYaml("a", "env.pin: !made-up-7115"),
                () -> Settings.empty().withYaml("a", "env.pin: @made-up-7116"))) {
            assertThatThrownBy(mistake::run)
                    .isInstanceOf(BadInputException.class)
                    .satisfies(e -> assertThat(e + " " + e.getCause()).doesNotContain("made-up"));
        }
    }
}
