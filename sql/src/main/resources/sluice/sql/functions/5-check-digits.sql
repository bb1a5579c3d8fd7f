-- Read as hexadecimal, each pair of digits is a byte. The mask keeps the second of each pair, and a number's remainder
-- by 255 is the sum of its bytes. This is several times faster than a loop over the digits.
CREATE OR REPLACE FUNCTION dq.alternate_digit_sum(digits text) RETURNS bigint LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ((('x' || lpad(left(digits, -10), 10, '0'))::bit(40) & x'0F0F0F0F0F')::bigint
      + (('x' || lpad(right(digits, 10), 10, '0'))::bit(40) & x'0F0F0F0F0F')::bigint) % 255;
COMMENT ON FUNCTION dq.alternate_digit_sum IS 'The sum of the last digit and every second one before it. Up to 20 digits.';

CREATE OR REPLACE FUNCTION dq.is_card_number(value text) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    digits text COLLATE "C" := replace(replace(value COLLATE "C", ' ', ''), '-', '');
BEGIN
    IF octet_length(digits) NOT BETWEEN 12 AND 19 OR digits !~ '^[1-9][0-9]*$' THEN
        RETURN false;
    END IF;
    -- translate gives the sum of the digits of each digit's double.
    RETURN (dq.alternate_digit_sum(digits)
          + dq.alternate_digit_sum(translate(left(digits, -1), '0123456789', '0246813579'))) % 10 = 0;
END
$$;
COMMENT ON FUNCTION dq.is_card_number IS 'Whether text is 12 to 19 digits that pass the Luhn check. Spaces and hyphens are ignored.';

CREATE OR REPLACE FUNCTION dq.is_gtin(value text) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN octet_length(value) NOT IN (8, 12, 13, 14) OR value COLLATE "C" !~ '^[0-9]+$' THEN false
            ELSE (dq.alternate_digit_sum(value) + 3 * dq.alternate_digit_sum(left(value, -1))) % 10 = 0 END;
COMMENT ON FUNCTION dq.is_gtin IS 'Whether text is an EAN, UPC-A or GTIN-14 with the right check digit.';

CREATE OR REPLACE FUNCTION dq.is_isbn(value text) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    digits text COLLATE "C" := replace(replace(value COLLATE "C", ' ', ''), '-', '');
    total integer := 0;
BEGIN
    IF octet_length(digits) = 13 THEN
        -- 979-0 belongs to printed music.
        RETURN left(digits, 4) BETWEEN '9780' AND '9799' AND left(digits, 4) <> '9790' AND dq.is_gtin(digits);
    ELSIF digits !~ '^[0-9]{9}[0-9Xx]$' THEN
        RETURN false;
    END IF;
    FOR place IN 1..10 LOOP
        total := total + place * least(ascii(substr(digits, place, 1)) - ascii('0'), 10);
    END LOOP;
    RETURN total % 11 = 0;
END
$$;
COMMENT ON FUNCTION dq.is_isbn IS 'Whether text is an ISBN-10 or ISBN-13 with the right check digit. Spaces and hyphens are ignored.';

CREATE OR REPLACE FUNCTION dq.is_iban(value text) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    iban text COLLATE "C" := upper(replace(value COLLATE "C", ' ', ''));
    letter text COLLATE "C";
BEGIN
    -- The lengths are those of the ISO 13616 registry.
    IF octet_length(iban) IS DISTINCT FROM ('{
            "AD": 24, "AE": 23, "AL": 28, "AT": 20, "AZ": 28, "BA": 20, "BE": 16, "BG": 22, "BH": 22, "BI": 27,
            "BR": 29, "BY": 28, "CH": 21, "CR": 22, "CY": 28, "CZ": 24, "DE": 22, "DJ": 27, "DK": 18, "DO": 28,
            "EE": 20, "EG": 29, "ES": 24, "FI": 18, "FK": 18, "FO": 18, "FR": 27, "GB": 22, "GE": 22, "GI": 23,
            "GL": 18, "GR": 27, "GT": 28, "HN": 28, "HR": 21, "HU": 28, "IE": 22, "IL": 23, "IQ": 23, "IS": 26,
            "IT": 27, "JO": 30, "KW": 30, "KZ": 20, "LB": 28, "LC": 32, "LI": 21, "LT": 20, "LU": 20, "LV": 21,
            "LY": 25, "MC": 27, "MD": 24, "ME": 22, "MK": 19, "MN": 20, "MR": 27, "MT": 31, "MU": 30, "NI": 28,
            "NL": 18, "NO": 15, "OM": 23, "PK": 24, "PL": 28, "PS": 29, "PT": 25, "QA": 29, "RO": 24, "RS": 22,
            "RU": 33, "SA": 24, "SC": 31, "SD": 18, "SE": 24, "SI": 19, "SK": 24, "SM": 27, "SO": 23, "ST": 25,
            "SV": 28, "TL": 23, "TN": 24, "TR": 26, "UA": 29, "VA": 22, "VG": 24, "XK": 20, "YE": 30
        }'::jsonb -> left(iban, 2))::integer
        OR iban !~ '^..[0-9][0-9][0-9A-Z]+$'
        -- These leave the same remainders as 97, 98 and 02, but are never issued.
        OR substr(iban, 3, 2) IN ('00', '01', '99')
    THEN
        RETURN false;
    END IF;
    iban := substr(iban, 5) || left(iban, 4);
    LOOP
        letter := left(ltrim(iban, '0123456789'), 1);
        EXIT WHEN letter = '';
        iban := replace(iban, letter, (ascii(letter) - ascii('A') + 10)::text);
    END LOOP;
    RETURN iban::numeric % 97 = 1;
END
$$;
COMMENT ON FUNCTION dq.is_iban IS 'Whether text is an IBAN of its country''s length with the right check digits. Spaces and case are ignored.';
