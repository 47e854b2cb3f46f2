package dev.canter.backends.robot;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.env.Step;
import dev.canter.env.robot.CurriculumTerm;
import dev.canter.env.robot.RowArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs the entries of {@code env.curricula}. At a reset, each curriculum's level multiplies the strengths of the
 * entries that it scales. The episode keeps these strengths until it ends.
 */
final class CurriculumManager {
    private final Curriculum[] curricula;

    private record Curriculum(String metric, CurriculumTerm term, RowArray level, List<RowArray> strengths) {}

    CurriculumManager(RobotContext context, RobotSettings settings) {
        List<String> scalable = new ArrayList<>();
        for (String name : settings.rewards().keySet()) scalable.add("rewards." + name);
        for (String name : settings.events().keySet()) scalable.add("events." + name);
        for (String name : settings.commands().keySet()) scalable.add("commands." + name);
        List<Curriculum> built = context.build("curricula", settings.curricula(), (entry, robot) -> {
            for (String key : entry.scales()) {
                if (scalable.contains(key)) continue;
                throw new BadInputException("it scales " + key + ", but there is no such entry."
                        + Suggestions.didYouMean(key, scalable) + " It can scale " + scalable);
            }
            // The level is stored as this entry's own strength, which nothing else uses.
            RowArray level = robot.strength();
            List<RowArray> strengths =
                    entry.scales().stream().map(context::strength).toList();
            return new Curriculum("curriculum/" + robot.name(), entry.term(), level, strengths);
        });
        curricula = built.toArray(Curriculum[]::new);
    }

    List<String> metricNames() {
        return Arrays.stream(curricula).map(Curriculum::metric).toList();
    }

    void reset(int row, long step) {
        for (Curriculum curriculum : curricula) {
            double level = curriculum.term.level(step);
            curriculum.level.set(row, 0, level);
            List<RowArray> strengths = curriculum.strengths;
            for (int i = 0; i < strengths.size(); i++) strengths.get(i).multiply(row, 0, level);
        }
    }

    void reportEpisode(int row, Step step) {
        for (Curriculum curriculum : curricula) step.metric(curriculum.metric, curriculum.level.get(row, 0));
    }
}
