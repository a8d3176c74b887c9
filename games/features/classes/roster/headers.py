"""What a class list's columns are called, in the languages that schools' exports use."""

import re
import unicodedata
from enum import Enum


class Column(Enum):
    FIRST = """first, first name, first names, forename, forenames, given name, given names,
        christian name, preferred name, prénom, prénoms, vorname, rufname, voornaam, förnamn,
        fornavn, imię, jméno, primeiro nome, имя, ім'я, ad, adı, الاسم الأول, 名, שם פרטי"""
    LAST = """last, last name, surname, family name, long name, nom de famille, nachname,
        familienname, apellido, apellidos, cognome, sobrenome, apelido, achternaam, efternamn,
        etternavn, nazwisko, příjmení, фамилия, прізвище, soyad, soyadı,
        اسم العائلة, اللقب, 姓, שם משפחה"""
    # The whole name; or, beside one of the above, the other half.
    NAME = """name, names, full name, nom, nom complet, nom et prénom, nom prénom, nombre, nombres,
        nombre completo, nombre y apellidos, apellidos y nombre, nome, nome completo, naam, namn,
        navn, imię i nazwisko, фио, фамилия имя, adı soyadı, ad soyad, الاسم, اسم الطالب, 姓名,
        氏名, 名前, 이름, 성명, नाम, שם, surname first name, surname first, surname forename,
        last name first name, last first, name vorname"""
    PUPIL = """pupil, pupils, student, students, learner, child, player, élève, élèves, schüler,
        schülerin, alumno, alumnos, alumna, estudiante, aluno, alunno, leerling, elev, uczeń,
        ученик, учащийся, учень, öğrenci, الطالب, 学生"""


def _plain(label: str) -> str:
    """Without case, accents, spaces or signs."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", label[:60]).casefold()))


_COLUMNS = {_plain(label): column for column in Column for label in column.value.split(",")}


def column_called(label: str) -> Column | None:
    return _COLUMNS.get(_plain(label.partition("(")[0]))


def column_like(label: str) -> Column | None:
    """Also by its first or last words, as in "Legal Surname" or "Prénom élève"."""
    words = re.split(r"[\s_.]+", label[:60])
    for count in range(len(words), 0, -1):
        ends = {" ".join(words[:count]), " ".join(words[-count:])}
        if count < len(words):  # "Last access"
            ends = {end for end in ends if end.casefold() not in ("first", "last")}
        found = set(map(column_called, ends))
        if column := next((it for it in Column if it in found), None):
            return column
    return None
