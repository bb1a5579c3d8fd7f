package sluice.sql.template;

import com.github.mustachejava.Binding;
import com.github.mustachejava.Code;
import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Iteration;
import com.github.mustachejava.MustacheException;
import com.github.mustachejava.ObjectHandler;
import com.github.mustachejava.TemplateContext;
import com.github.mustachejava.util.Wrapper;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import sluice.sql.Mistake;
import sluice.sql.Placeholders;
import sluice.sql.Spelling;
import sluice.sql.SqlText;
import sluice.sql.Value;

/**
 * Runs Mustache with its hazards removed: an unknown name is a mistake, no method is called, no partial is loaded and
 * nothing is escaped for HTML.
 */
final class Template {
    private Template() {}

    /** Mustache only chooses and repeats text. Values go in afterwards, by the same route as a rule's own. */
    static SqlText toSql(String template, Map<String, Argument> arguments) {
        Map<String, Value> values = new HashMap<>();
        String skeleton = render(template, arguments, value -> {
            String name = "v" + values.size();
            values.put(name, value);
            return "{{" + name + "}}";
        });
        return new Placeholders(name -> Optional.ofNullable(values.get(name)))
                .fill(SqlText.parse("template", skeleton));
    }

    static String toText(String template, Map<String, Argument> arguments) {
        return render(template, arguments, Value::text).strip();
    }

    private static String render(String template, Map<String, Argument> arguments, Function<Value, String> writer) {
        DefaultMustacheFactory factory = new DefaultMustacheFactory() {
            @Override
            public Reader getReader(String partial) {
                throw new Mistake("A template cannot include another (" + partial + ").");
            }

            @Override
            public void encode(String value, Writer output) {
                new PrintWriter(output).write(value);
            }
        };
        factory.setObjectHandler(new Names(writer));
        Map<String, Supplier<Argument>> root = new HashMap<>();
        arguments.forEach((name, argument) -> root.put(name, () -> argument));
        try {
            return factory.compile(new StringReader(template), "template")
                    .execute(new StringWriter(), new Argument(null, List.of(), root))
                    .toString();
        } catch (MustacheException e) {
            Mistake cause = ExceptionUtils.throwableOfType(e, Mistake.class);
            throw cause != null ? cause : new Mistake("The rule type's template is not valid: " + e.getMessage());
        }
    }

    /** Looks names up in {@link Argument}s and nowhere else. */
    private record Names(Function<Value, String> writer) implements ObjectHandler {

        private static Argument lookUp(String path, List<Object> scopes) {
            Map<String, Supplier<Argument>> visible = new HashMap<>();
            scopes.forEach(scope -> visible.putAll(((Argument) scope).parts()));
            Argument found = new Argument(null, List.of(), visible);
            for (String name : path.split("\\.", -1)) {
                Supplier<Argument> part = found.parts().get(name);
                if (part == null && !found.equals(Argument.absent())) {
                    throw new Mistake("The rule type's template uses {{" + path + "}}, but there is no " + name + "."
                            + Spelling.didYouMean(name, found.parts().keySet()));
                }
                found = part == null ? found : part.get();
            }
            return found;
        }

        @Override
        public Wrapper find(String name, List<Object> ignored) {
            return scopes -> lookUp(name, scopes);
        }

        @Override
        public Binding createBinding(String name, TemplateContext context, Code code) {
            return scopes -> lookUp(name, scopes);
        }

        @Override
        public Object coerce(Object argument) {
            return argument;
        }

        @Override
        public Writer iterate(Iteration body, Writer output, Object argument, List<Object> scopes) {
            ((Argument) argument).sections().forEach(section -> body.next(output, section, scopes));
            return output;
        }

        @Override
        public Writer falsey(Iteration body, Writer output, Object argument, List<Object> scopes) {
            return ((Argument) argument).sections().isEmpty() ? body.next(output, argument, scopes) : output;
        }

        @Override
        public String stringify(Object argument) {
            Value value = ((Argument) argument).value();
            if (value == null) {
                throw new Mistake("The rule type's template writes an optional parameter that this rule does not give."
                        + " Put it inside {{#name}}...{{/name}}.");
            }
            return writer.apply(value);
        }
    }
}
