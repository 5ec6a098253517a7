package dev.turnproof.tck.http.internal.agent;

/** An agent refused a request, failed a run, or answered outside its protocol. */
public final class AgentException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    public AgentException(String message) {
        this(message, 200);
    }

    AgentException(String message, int status) {
        super(message);
        this.status = status;
    }

    public boolean refusesToken() {
        return status == 401 || status == 403;
    }
}
