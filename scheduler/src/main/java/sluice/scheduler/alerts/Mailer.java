package sluice.scheduler.alerts;

import jakarta.mail.Address;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Properties;
import org.apache.commons.lang3.ArrayUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sluice.metadata.Alert;
import sluice.metadata.Channel.Smtp;

/** Sends an alert as a plain-text e-mail. */
record Mailer(Duration timeout) {
    private static final Logger LOG = LoggerFactory.getLogger(Mailer.class);

    void send(Smtp smtp, Destination destination, Alert alert) throws Undelivered {
        try {
            Transport.send(message(smtp, destination, alert), smtp.user(), destination.secret());
        } catch (SendFailedException e) {
            if (ArrayUtils.isEmpty(e.getValidSentAddresses())) {
                throw Undelivered.because("The mail server did not take the message", e);
            }
            // Trying again would send it to the other recipients over and over.
            LOG.atWarn().addKeyValue("alert_id", alert.id()).log("The mail server refused some of the recipients");
        } catch (MessagingException e) {
            String starttls = requiresStarttls(smtp) ? " with STARTTLS" : "";
            throw Undelivered.because("Mail cannot be sent through " + smtp.host() + ":" + smtp.port() + starttls, e);
        }
    }

    private MimeMessage message(Smtp smtp, Destination destination, Alert alert) throws MessagingException {
        MimeMessage message = new MimeMessage(Session.getInstance(settings(smtp))) {
            /** A mailbox shows two messages with one ID as one. */
            @Override
            protected void updateMessageID() throws MessagingException {
                setHeader("Message-ID", "<" + alert.id() + "@sluice.invalid>");
            }
        };
        Wording wording = new Wording(alert);
        Address[] recipients = InternetAddress.parse(destination.target());
        message.setFrom(new InternetAddress(smtp.from()));
        message.setRecipients(Message.RecipientType.TO, recipients);
        message.setSubject("[Sluice] " + wording.headline(), "UTF-8");
        message.setHeader(
                "Date", DateTimeFormatter.RFC_1123_DATE_TIME.format(alert.time().atOffset(ZoneOffset.UTC)));
        message.setHeader("Auto-Submitted", "auto-generated");
        message.setText(wording.headline() + ".\n\n" + wording.details() + "\n", "UTF-8");
        return message;
    }

    private Properties settings(Smtp smtp) {
        Properties settings = new Properties();
        settings.setProperty("mail.smtp.host", smtp.host());
        settings.setProperty("mail.smtp.port", String.valueOf(smtp.port()));
        settings.setProperty("mail.smtp.sendpartial", "true");
        settings.setProperty("mail.smtp.ssl.checkserveridentity", "true");
        settings.setProperty("mail.smtp.ssl.enable", String.valueOf("tls".equals(smtp.security())));
        settings.setProperty(
                "mail.smtp.starttls.enable", String.valueOf(smtp.security() == null || requiresStarttls(smtp)));
        settings.setProperty("mail.smtp.starttls.required", String.valueOf(requiresStarttls(smtp)));
        for (String wait : List.of("connectiontimeout", "timeout", "writetimeout")) {
            settings.setProperty("mail.smtp." + wait, String.valueOf(timeout.toMillis()));
        }
        return settings;
    }

    private static boolean requiresStarttls(Smtp smtp) {
        return smtp.security() == null ? smtp.user() != null : smtp.security().equals("starttls");
    }
}
