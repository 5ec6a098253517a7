package dev.turnproof.bridge.matrix.stock;

import java.util.Objects;

/** Whose stores are checked. The build passes each version in as a system property. */
public enum Project {
    SPRING_AI("Spring AI"),
    SPRING_AI_SESSION("spring-ai-session"),
    LANGCHAIN4J("LangChain4j"),
    ADK("Google ADK"),
    LANGGRAPH4J("LangGraph4j"),
    ALIBABA("Spring AI Alibaba"),
    TURNPROOF("Turnproof");

    private final String title;

    Project(String title) {
        this.title = title;
    }

    public String withVersion() {
        return title + " " + Objects.requireNonNull(System.getProperty("version." + name()), name());
    }

    @Override
    public String toString() {
        return title;
    }
}
