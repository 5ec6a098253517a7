<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.turnproof</groupId>
    <artifactId>turnproof-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>turnproof-tck</artifactId>
  <name>Turnproof test kit</name>
  <description>Conformance rules for conversation stores and runtimes, as JUnit contracts.</description>

  <properties>
    <module.name>dev.turnproof.tck</module.name>
    <!-- Shading must start from a fresh jar, not from its own last output. -->
    <maven.jar.forceCreation>true</maven.jar.forceCreation>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.turnproof</groupId>
      <artifactId>turnproof-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.turnproof</groupId>
      <artifactId>turnproof-scenarios</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The aggregate, so that a consumer's own junit-jupiter replaces all of it at once. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>${assertj.version}</version>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>${awaitility.version}</version>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>${snakeyaml-engine.version}</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik-api</artifactId>
      <version>${jqwik.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.junit.platform</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik-engine</artifactId>
      <version>${jqwik.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.junit.platform</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- jqwik goes inside the jar without its test engine, which would join a consumer's run and leave files. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals><goal>shade</goal></goals>
            <configuration>
              <artifactSet>
                <includes>
                  <include>net.jqwik:*</include>
                  <include>org.snakeyaml:*</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>net.jqwik</pattern>
                  <shadedPattern>dev.turnproof.tck.internal.jqwik</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.snakeyaml</pattern>
                  <shadedPattern>dev.turnproof.tck.internal.snakeyaml</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              </transformers>
              <filters>
                <filter>
                  <artifact>net.jqwik:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/services/org.junit.platform.engine.TestEngine</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.snakeyaml:*</artifact>
                  <includes>
                    <include>org/**</include>
                  </includes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
