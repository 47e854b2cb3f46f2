package dev.canter.backends.robot;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.env.Step;
import dev.canter.env.robot.CurriculumTerm;
import dev.canter.env.robot.RowArray;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The curricula of a task. An episode keeps the levels that it began with. */
final class Curricula {
    private final Course[] courses;

    private record Course(String metric, CurriculumTerm term, RowArray level, List<RowArray> strengths) {}

    Curricula(RobotContext rig, RobotSettings settings) {
        List<String> scalable = Stream.of(
                        keys("rewards.", settings.rewards()),
                        keys("events.", settings.events()),
                        keys("commands.", settings.commands()))
                .flatMap(keys -> keys)
                .toList();
        courses = Entry.build("curricula", settings.curricula(), (name, entry) -> {
                    for (String key : entry.scales()) {
                        if (scalable.contains(key)) continue;
                        throw new BadInputException("it scales " + key + ", but there is no such entry."
                                + Suggestions.didYouMean(key, scalable) + " It can scale " + scalable);
                    }
                    return new Course(
                            "curriculum/" + name,
                            entry.term(),
                            rig.strength("curricula." + name),
                            entry.scales().stream().map(rig::strength).toList());
                })
                .toArray(Course[]::new);
    }

    private static Stream<String> keys(String prefix, Map<String, ?> entries) {
        return entries.keySet().stream().map(name -> prefix + name);
    }

    Stream<String> metrics() {
        return Arrays.stream(courses).map(Course::metric);
    }

    void begin(int row, long step) {
        for (Course course : courses) {
            double level = course.term.level(step);
            course.level.set(row, 0, level);
            for (int i = 0; i < course.strengths.size(); i++) {
                course.strengths.get(i).multiply(row, 0, level);
            }
        }
    }

    void report(int row, Step step) {
        for (Course course : courses) step.metric(course.metric, course.level.get(row, 0));
    }
}
