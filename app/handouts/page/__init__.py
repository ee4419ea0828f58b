"""The students' page: one HTML file, in which all that its script shows is made beforehand."""
