package sluice.engine.governance;

import static sluice.testing.TestDatabase.administer;

import org.junit.jupiter.api.BeforeAll;
import sluice.engine.EngineTest;
import sluice.engine.db.DatabaseError;
import sluice.testing.Login;
import sluice.testing.Psql;

/** The base of tests with several people, on roles that an administrator made for an owner who may not. */
abstract class GovernedTest extends EngineTest {

    @BeforeAll
    void makeRoles() {
        administer(Roles.describe(engine).replaceFirst(".*", ""));
        engine.init();
    }

    Login member(String duty) {
        return database().newMember(duty);
    }

    static void as(Login login, String sql) {
        try (Psql session = login.connect()) {
            session.execute(sql);
        }
    }

    /** Whether the login may do this, which is then undone. Any other error than a lack of rights is thrown. */
    static boolean may(Psql session, String sql) {
        session.execute("BEGIN");
        try {
            session.execute(sql);
            return true;
        } catch (IllegalStateException e) {
            if (DatabaseError.behind(e).orElseThrow().isAny("42501")) {
                return false;
            }
            throw e;
        } finally {
            session.execute("ROLLBACK");
        }
    }
}
